// The host checks after each test that nothing is left.
#include "include/counted.as"

funcdef void Action();
funcdef int Step(int);

class Node
{
	Counted counted(5);
	Action@ action;
	Step@ step;

	void tie(int amount) { @action = [amount]() { counted.value += amount; }; }
	void tie_bare() { @action = []() { counted.value++; }; }
	void tie_explicitly() { @action = [self = this]() { self.counted.value++; }; }
	Step@ reader(int extra) { return [this, extra](int x) { return counted.value + extra + x; }; }

	void recurse()
	{
		@step = [calls = 0](int depth) {
			calls++;
			if (depth > 0)
				step(depth - 1);
			return calls;
		};
	}

	void drop_self(string word)
	{
		@step = [word](int x) { @step = null; collect(); return word.length() + x; };
	}

	void recurse_once() { @action = []() once { counted.value++; action(); }; }
}

void test_cycles_through_this_are_collected()
{
	Node a, b, c;
	a.tie(2);
	b.tie_bare();
	c.tie_explicitly();
	a.action();
	b.action();
	c.action();
	assert(a.counted.value == 7 && b.counted.value == 6 && c.counted.value == 6);
}

void test_cycles_through_captures_are_collected()
{
	Node@ node = Node();
	@node.action = [node]() { node.counted.value++; };
	node.action();
	assert(node.counted.value == 6);
}

void test_a_closure_keeps_this_alive()
{
	Step@ read = Node().reader(10);
	assert(read(100) == 115);
}

void test_reentry_sees_changed_copies()
{
	Node node;
	node.recurse();
	assert(node.step(3) == 4 && node.step(0) == 5);
}

void test_a_body_may_drop_its_own_handle()
{
	Node node;
	node.drop_self("four");
	assert(node.step(1) == 5 && node.step is null);
}

void test_once()
{
	Counted@ runs = Counted();
	Action@ action = [runs]() once { runs.value++; };
	action();
	action();
	assert(runs.value == 1);

	Node node;
	node.recurse_once();
	node.action();
	assert(node.counted.value == 6);
}

enum Mood { Calm, Cross }

void test_a_spent_once_returns_a_default()
{
	auto number = []() once { return 7; };
	auto truth = []() once { return true; };
	auto text = []() once -> string { return "a"; };
	auto handle = []() once -> Counted@ { return Counted(); };
	auto mood = []() once -> Mood { return Cross; };
	auto fixed = []() once -> const int { return 7; };
	assert(number() == 7 && truth() && text() == "a" && handle() !is null && mood() == Cross && fixed() == 7);
	assert(number() == 0 && !truth() && text() == "" && handle() is null && mood() == Calm && fixed() == 0);
}

int flags_lowered = 0;
final class Flag { ~Flag() { flags_lowered++; } }

void test_once_lets_go_of_its_captures()
{
	flags_lowered = 0;
	Flag@ flag = Flag();
	Action@ action = [flag]() once { assert(flag !is null); };
	@flag = null;
	collect();
	assert(flags_lowered == 0);
	action();
	collect();
	assert(flags_lowered == 1);
}
