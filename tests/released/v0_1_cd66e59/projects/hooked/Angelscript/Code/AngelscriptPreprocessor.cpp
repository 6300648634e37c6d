// A stand-in.
#include "Own.h"
// asl hook: begin
#include "AslRewrite.h"
// asl hook: end cc142f1a90d5da2f

bool FAngelscriptPreprocessor::Preprocess()
{
	Load();
	// asl hook: begin
	if (!AslRewriteFiles(*this)) return false;
	// asl hook: end 0bfccc9ee648e685
	for (FFile& File : Files)
		ParseIntoChunks(File);
	return true;
}
