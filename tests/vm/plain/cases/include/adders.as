AppTransform@ included_adder(int step)
{
	return [step](int x) -> int { return x + step; };
}
