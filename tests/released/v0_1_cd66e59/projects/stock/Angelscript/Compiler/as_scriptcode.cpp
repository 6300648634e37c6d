// A stand-in.
#include "own.h"

void asCScriptCode::ConvertPosToRowCol(size_t pos, int *row, int *col)
{
	int i = Find(pos);
	*col = pos - linePositions[i];
}
