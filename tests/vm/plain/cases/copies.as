// A captured copy of a script object is what `T copy = value;` makes. Most tests compare the calls that the two make.

funcdef int Reader();

string calls;
void note(const string&in call) { calls += call + " "; }

// Returns the calls since the last time.
string taken()
{
	string result = calls;
	calls = "";
	return result;
}

class Bare
{
	int n = 1;
	Bare() { note("default"); count_alive(1); }
	~Bare() { count_alive(-1); }
}

class Full
{
	int n = 1;
	Full() { note("default"); count_alive(1); }
	Full(int first) { note("int"); count_alive(1); n = first; }
	Full(const Full&in other) { note("copy" + other.n); count_alive(1); n = other.n + 100; }
	~Full() { count_alive(-1); }
	Full& opAssign(const Full&in other) { note("assign"); n = other.n; return this; }
	Full& opAssign(int value) { note("number"); n = value; return this; }
	int which() { return 1; }
	int which() const { return 2; }
}

class Fuller : Full {}

class Needy
{
	int n;
	Needy(int first) { n = first; }
	Needy(const Needy&in other) { note("copy"); n = other.n + 100; }
}

class Grabby
{
	int n = 1;
	Grabby() { note("default"); }
	Grabby(Grabby& other) { note("take"); other.n = 0; }
}

Full global(7);
Full make() { return Full(3); }
int effect() { note("effect"); return 0; }

void test_a_copy_constructor_runs_once()
{
	Full full(5);
	taken();
	Reader@ read = [full] { return full.n; };
	assert(taken(), "copy5 ");
	assert(read() == 105 && read() == 105);
	assert(taken(), "");
}

void test_a_class_needs_no_default_constructor()
{
	Needy first(1), second(2);
	Reader@ read = [=] { return first.n + second.n; };
	assert(read() == 203);
}

void test_a_class_with_no_copy_constructor_gets_one_default_object()
{
	Bare first, second;
	const Bare fixed;
	taken();
	{ Bare a = first; Bare b = second; Bare c = fixed; }
	string expected = taken();
	assert([=] { return first.n + second.n + fixed.n; }() == 3);
	assert(taken(), expected);
}

void test_a_copy_constructor_may_change_the_original()
{
	Grabby grabby;
	taken();
	assert([grabby] { return grabby.n; }() == 1 && grabby.n == 0);
	assert(taken(), "take ");
}

void test_initializers_of_each_kind()
{
	Full@ handle = Full(2);
	const Full@ view = handle;
	Fuller derived;
	array<Full> list(1);
	taken();
	int sum;
	{
		Full a = handle; Full b = view; Full c = derived; Full d = make(); Full e = Full(); Full f = Full(4);
		Full g = list[0]; Full h = 9; Full i = global;
		sum = a.n + b.n + c.n + d.n + e.n + f.n + g.n + h.n + i.n;
	}
	string expected = taken();
	Reader@ read = [Full a = handle, Full b = view, Full c = derived, Full d = make(), Full e = Full(), Full f = Full(4),
		g = list[0], Full h = 9, global] { return a.n + b.n + c.n + d.n + e.n + f.n + g.n + h.n + global.n; };
	assert(taken(), expected);
	assert(read() == sum);
}

void test_copies_and_initializers_run_from_left_to_right()
{
	Full a(1), b(2), c(3);
	taken();
	[a, b, zero = effect(), c] { note("body" + (a.n + b.n + c.n + zero)); }();
	assert(taken(), "copy1 copy2 effect copy3 body306 ");
}

int of_parameters(const Full&in a, Full& b) { taken(); return [Full a, Full b] { return a.n + b.n + a.which(); }(); }

class Holder
{
	Full member(6);
	Bare bare;
	Reader@ reader() const { return [member, bare] { return member.n + bare.n; }; }
}

void test_parameters_and_members()
{
	Full a(1), b(2);
	assert(of_parameters(a, b) == 204);
	assert(taken(), "copy1 copy2 ");
	Holder holder;
	assert(holder.reader()() == 107);
}

void test_nested_copies()
{
	Full a(1), b(2);
	taken();
	assert([=] { return [=] { return a.n + b.n; }(); }() == 403);
	assert(taken(), "copy1 copy2 copy101 copy102 ");
	assert([&] { return [=] { return a.n + b.n; }(); }() == 203);
	assert(taken(), "copy1 copy2 ");
}

void test_an_inner_reference_shares_the_copy()
{
	Full a(1), b(2);
	taken();
	Reader@ next = [a, b] {
		Reader@ grow = [&] { a.n++; b.n++; return 0; };
		grow();
		return a.n + b.n;
	};
	assert(next() == 205 && next() == 207 && a.n == 1 && b.n == 2);
	assert(taken(), "copy1 copy2 ");
}

int kind(const Full&in full) { return 1; }
int kind(int number) { return 2; }
void change(Full& full) { full.n = 50; }

void test_a_copy_is_an_object_in_the_body()
{
	Full a(1), b(2);
	[a, b]() mutable {
		taken();
		Full again = b;
		assert(taken(), "copy102 ");
		a = b;
		assert(taken(), "assign ");
		assert(a !is b && a.n == 102 && kind(a) == 1 && kind(b) == 1);
		auto same = b;
		change(b);
		assert(same.n == 50 && a.n == 102);
		(a.n == 0 ? a : b).n = 60;
		assert(b.n == 60);
	}();
	assert(a.n == 1 && b.n == 2);
}

int dropped = 0;
class Guard { ~Guard() { dropped++; } }

void test_the_copies_of_a_call_on_the_spot_are_destroyed_at_once()
{
	Guard first, second;
	dropped = 0;
	[first, second] { assert(first !is second); }();
	assert(dropped == 2);
}

void test_once_makes_its_default_result_only_for_a_second_call()
{
	taken();
	auto first = []() once -> Full { return Full(2); };
	assert(taken(), "");
	assert(first().n % 100 == 2 && first().n % 100 == 1);
}
