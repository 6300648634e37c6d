// `?:` depends on how its branches are reached, and a capture is reached through its closure.

enum Mode { OFF, ON }
namespace paint { enum Colour { RED = 7 } }
funcdef void Action();

class Part
{
	int size = 0;
	void grow() { size++; }
}

class Gear
{
	Part part;
	array<string> names = {"cog"};
	Part& get() { return part; }
}

int size_of(const Part&in part) { return part.size; }

void test_a_captured_enum_converts_to_the_number_beside_it()
{
	Mode mode = ON;
	paint::Colour colour = paint::RED;
	bool first = true;
	assert([=]() -> double { return (first ? mode : 2.5) + (!first ? 1 : (colour)); }() == 8);
}

void test_a_shared_enum_does_too()
{
	Mode mode = OFF;
	bool first = true;
	Action@ turn_on = [&mode] { mode = ON; };
	turn_on();
	assert((first ? mode : 2.5) == 1);
}

void test_a_choice_of_two_copies_is_the_copy_itself()
{
	Part left, right;
	bool first = true;
	assert([=]() mutable { (first ? left : right).grow(); return left.size; }() == 1);
}

void test_a_choice_of_shared_objects_is_the_object_itself()
{
	Part far;
	bool first = true;
	[&] { Part near; (first ? far : near).grow(); }();
	assert(far.size == 1);
}

void test_a_choice_of_handles_is_the_object_itself()
{
	Gear@ gear = Gear();
	Gear spare;
	bool first = false;
	[=, &spare] { (first ? @spare.part : @gear.get()).grow(); }();
	assert(gear.part.size == 1);
}

void test_a_choice_that_is_only_read_may_be_a_copy()
{
	Gear@ gear = Gear();
	Part far;
	far.grow();
	bool first = true;
	assert([=] { string other; return first ? gear.names[0] : other; }(), "cog");
	assert([=] { Part near; Part copy = first ? far : near; return copy.size + size_of(first ? far : near); }() == 2);
}
