// `[&]` in plain AngelScript, with default engine settings.
funcdef int Next();

void test_local_calls()
{
	int sum = 0;
	array<int> seen;
	auto add = [&](int value) { sum += value; seen.insertLast(value); };
	add(1);
	add(2);
	assert(sum == 3 && seen.length() == 2);
}

Next@ read;

Next@ make_pair()
{
	int count = 0;
	@read = [&count]() { return count; };
	Next@ bump = [&count]() { count += 1; return count; };
	count = 10;
	return bump;
}

void test_shared_after_return()
{
	Next@ bump = make_pair();
	bump();
	bump();
	assert(read() == 12);
	@read = null;
}

void test_recursion()
{
	auto factorial = [&](int n) -> int { return n <= 1 ? 1 : n * factorial(n - 1); };
	assert(factorial(5) == 120);
}

class Tally
{
	int count;

	Tally(int start) { count = start; }
	int kind() { return 1; }
	int kind() const { return 2; }
}

void fill(array<int>& values, int next, const Tally& fixed)
{
	auto push = [&] { values.insertLast(next++ * fixed.kind()); };
	push();
	push();
	values.insertLast(next);
}

void test_objects_and_parameters()
{
	Tally tally(1);
	Tally@ same;
	[&] { tally.count += 1; @same = tally; }();
	assert(same is tally && tally.count == 2);

	array<int> values;
	fill(values, 5, tally);
	assert(values[0] == 10 && values[1] == 12 && values[2] == 7);
}

void test_declarations_of_every_shape()
{
	int before = 1, shared_one = 2, unset, after = 3;
	string text("a");
	array<int>@ list = {1, 2};
	[&] { shared_one += before + after; unset = 4; text += "b"; @list = array<int>(5); }();
	assert(shared_one == 6 && unset == 4 && text == "ab" && list.length() == 5);
}

void test_counter_of_a_loop()
{
	int sum = 0;
	for (int i = 0, last = 6; i < last; ++i)
		[&] { sum += i; i += 1; }();
	assert(sum == 6);
}

void test_each_pass_has_its_own()
{
	array<Next@> all;
	for (int i = 0; i < 2; ++i)
	{
		int count = i * 10;
		all.insertLast([&count]() { return ++count; });
	}
	assert(all[0]() == 1 && all[1]() == 11 && all[0]() == 2);
}

void test_a_callable_local_is_the_variable_itself()
{
	auto first = [] { return 1; };
	auto call = [&] { return first(); };
	@first = [] -> int { return 2; };
	assert(call() == 2);

	int left = 3;
	Next@ down = [&]() { return left-- == 0 ? 0 : 1 + down(); };
	assert(down() == 3);
	@down = null;
}

int destroyed = 0;

class Brief
{
	int count = 0;

	~Brief() { destroyed += 1; }
	int add(int step) { return [=](int times, int extra = 1) { count += step * times + extra; return count; }(2); }
	Next@ method() { return [=] { return Next(this.get); }(); }
	int get() { return count; }
}

void test_a_call_on_the_spot_keeps_nothing()
{
	{
		Brief brief;
		assert(brief.add(3) == 7);
	}
	assert(destroyed == 1);
	int unset;
	assert([=] { unset = 2; return unset; }() == 2);
}

void test_a_copy_of_what_is_shared()
{
	int count = 1;
	auto bump = [&] { count += 1; };
	auto copy = [=] mutable { [&] { count += 10; }(); return count; };
	bump();
	assert(copy() == 11 && copy() == 21 && count == 2);
}
