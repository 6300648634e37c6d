// Each test changes a variable in one indirect way, and `[&]` must not turn into a copy.
funcdef int Read();

class Clip
{
	Clip() {}
	Clip(int&out spare) { spare = 0; }
	void opAddAssign(int&out spare) { spare = 0; }
	int opAdd(int&out spare) { spare = 0; return 1; }
	int opMul_r(int&out spare) { spare = 0; return 1; }
	int opIndex(int&out spare) { spare = 0; return 1; }
	int opCall(int&out spare) { spare = 0; return 1; }
}

void test_operators_change_their_argument()
{
	int made = 5, added = 5, right = 5, left = 5, indexed = 5, called = 5;
	Read@ sum = [&] { return made + added + right + left + indexed + called; };
	Clip clip(made);
	clip += added;
	int results = clip + right;
	results += left * clip;
	results += clip[indexed];
	results += clip(called);
	assert(results == 4 && sum() == 0);
}

void find(const Clip@&out found) { @found = Clip(); }

void test_handle_to_const_is_reseated()
{
	const Clip@ clip;
	Read@ is_found = [&] { return clip is null ? 0 : 1; };
	find(clip);
	assert(is_found() == 1);
}

void test_index_of_a_string()
{
	string word = "cat";
	Read@ first = [&] { return int(word[0]); };
	word[0] = 98;
	assert(first() == 98);
}
