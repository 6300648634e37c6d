// A stand-in.
#include "own.h"
// asl hook: begin
#include "asl_lines.h"
// asl hook: end a13898bf8d2e0e31

void asCScriptCode::ConvertPosToRowCol(size_t pos, int *row, int *col)
{
	int i = Find(pos);
	*col = pos - linePositions[i];
	// asl hook: begin
	asl_lines::Apply(code, codeLength, linePositions[i], pos, lineOffset, row, col);
	// asl hook: end c6dcfdc277021d8d
}
