// A stand-in.
#include "Own.h"

bool FAngelscriptPreprocessor::Preprocess()
{
	Load();
	for (FFile& File : Files)
		ParseIntoChunks(File);
	return true;
}
