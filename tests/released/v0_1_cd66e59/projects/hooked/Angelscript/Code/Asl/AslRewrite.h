// Written by `asl hook`. It will not replace or remove this file once it is edited. 6051147c588cc3bf
// The rewrite hook. In FAngelscriptPreprocessor::Preprocess, just before the loop that calls ParseIntoChunks:
//
//     if (!AslRewriteFiles(*this)) return false;
#pragma once

struct FAngelscriptPreprocessor;

// Rewrites the lambdas of every loaded file, first adding the scripts that took a type from one of them. Diagnostics
// go to the engine as its own do. Returns false if any is an error.
bool AslRewriteFiles(FAngelscriptPreprocessor& Preprocessor);
