// A capture has the type and the value that the compiler sees outside the lambda.
funcdef int Peek();

int closed = 0;
const double RED = 2.5;

class File { int size = 1; ~File() { closed++; } }
class Bag { int opIndex() { return 4; } }

class Shelf
{
	File file;
	array<int> sizes = {1};

	int total() const
	{
		auto first = file;
		auto all = sizes;
		return [first, all]() { return first.size + all[0]; }();
	}
}

void test_auto_keeps_the_const_of_a_member() { assert(Shelf().total() == 2); }

namespace paint
{
	enum Colour { RED = 7 }

	double difference()
	{
		auto colour = RED;
		return [colour]() -> double { return colour / 2; }() - colour / 2;
	}
}

void test_an_enumerator_hides_a_global() { assert(paint::difference() == 0); }

class Button { funcdef int Handler(); }

class Toggle : Button
{
	int wire(Handler@ next) { return [next]() { return next(); }(); }
}

void test_a_funcdef_is_inherited() { assert(Toggle().wire([] { return 3; }) == 3); }

int sum(const array<Peek@>&in all) { return all[0]() + all[1](); }

void test_a_list_gives_its_lambdas_their_results()
{
	int two = 2;
	array<Peek@> all = {[two]() { return two; }, []() { return 5; }};
	array<array<Peek@>> nested = {{[] { return 1; }}};
	assert(sum(all) + nested[0][0]() == 8);
	assert(sum({[] { return 1; }, [] { return 2; }}) == 3);
}

void test_a_new_object_is_not_copied()
{
	closed = 0;
	auto is_open = [file = File()]() { return file !is null; };
	assert(is_open() && closed == 0);
}

void test_what_may_be_null_is_a_handle()
{
	bool wanted = false;
	assert([file = wanted ? File() : null]() { return file is null; }());
	auto find = [](bool found) { if (found) return File(); return null; };
	assert(find(false) is null && find(true).size == 1);
}

void test_an_empty_index()
{
	Bag bag;
	assert([bag]() { return bag[] + 1; }() == 5);
}

class Command
{
	Peek@ run;
	Command(Peek@ given) { @run = given; }
}

Command hello([]() { return 4; });
Peek@ counter = [count = 0]() {
	return ++count;
};
namespace tools { Peek@ twice = [] { return 2 * hello.run(); }; }

void test_a_global_is_initialized_with_a_lambda()
{
	counter();
	assert(hello.run() == 4 && counter() == 2 && tools::twice() == 8);
}

void test_lambdas_share_a_declaration()
{
	auto one = [] { return 1; }, name = [] { return "two"; };
	assert(one() + name(), "1two");
}

typedef float single;
int bits_of(float value) { return 32; }
int bits_of(double value) { return 64; }

void test_a_constant_made_with_an_alias_stays_a_constant()
{
	const auto one = single(1);
	assert([=] { return bits_of(one * 2.5); }() == bits_of(one * 2.5));
}
