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

void test_a_cycle_through_a_box_is_collected()
{
	Counted@ calls = Counted();
	Step@ walk = [&](int depth) { calls.value++; return depth == 0 ? 0 : walk(depth - 1); };
	walk(2);
	assert(calls.value == 3);
}

void test_a_cycle_through_two_boxes_is_collected()
{
	Counted calls;
	Step@ odd;
	Step@ even = [&](int n) { calls.value++; return n == 0 ? 1 : odd(n - 1); };
	@odd = [&](int n) { return n == 0 ? 0 : even(n - 1); };
	assert(even(4) == 1 && calls.value == 3);
}

void tie_parameter(Action@ action, Counted@ calls) { @action = [&action, calls] { calls.value++; @action = action; }; }

void test_a_cycle_through_the_box_of_a_parameter_or_a_copy_is_collected()
{
	tie_parameter(null, Counted());
	Action@ copied;
	[copied]() mutable { Counted calls; @copied = [&] { calls.value++; copied(); }; }();
}

void test_a_cycle_through_a_pending_once_is_collected()
{
	Counted calls;
	Action@ again = [&]() once { calls.value++; again(); };
}

void test_a_cycle_through_a_container_is_collected()
{
	Counted calls;
	array<Action@> actions;
	actions.insertLast([&] { calls.value += actions.length(); });
	dictionary named;
	named.set("again", @[&] { calls.value += named.getSize(); });
}

// The collector takes a handle of such a class for one that cannot be part of a cycle.
final class Sealed
{
	Action@ action;
	Sealed() { count_alive(1); }
	~Sealed() { count_alive(-1); }
}

void test_a_cycle_through_a_final_class_is_collected()
{
	Sealed@ copied = Sealed();
	@copied.action = [copied] { @copied.action = null; };

	Sealed object;
	@object.action = [&object] { @object.action = null; };

	Sealed@ boxed = Sealed();
	@boxed.action = [&boxed] { @boxed = null; };

	array<Sealed@> list = {Sealed()};
	@list[0].action = [list] { list.resize(0); };

	Sealed@ nested = Sealed();
	[=] { @nested.action = [=]() once { @nested.action = null; }; }();
}

void test_a_cycle_through_a_copied_object_is_collected()
{
	Sealed first, second;
	[first, second]() mutable { @second.action = [&] { @first.action = second.action; }; }();
}
