// Every form of capture, and what is copied.
#include "include/counted.as"

funcdef int Getter();
enum Colour { Red, Green }
typedef double Real;
int global_count = 0;

int next() { return ++global_count; }
Counted@ make_counted() { return Counted(8); }

void test_forms()
{
	int a = 1;
	const string b = "b";
	auto typed = [int a, string b]() { return b + a; };
	auto untyped = [a, b]() -> string { return b + a; };
	auto all = [=]() -> string { return b + a; };
	auto fresh = [c = a + 1, double d = a]() -> string { return "" + c + (d / 2); };
	auto bare = [a] { return a; };
	a = 5;
	assert(typed() + untyped() + all() + fresh() + bare(), "b1b1b120.51");
}

void test_initializers_run_once_from_left_to_right()
{
	global_count = 0;
	auto digits = [global_count, a = next(), b = next(), c = next()]() { return global_count * 1000 + a * 100 + b * 10 + c; };
	assert(digits() == 123 && digits() == 123 && global_count == 3);
}

void test_inference()
{
	auto whole = 3;
	auto half = 0.5;
	auto single = 0.25f;
	auto yes = whole > 2;
	auto text = "text";
	auto made = make_counted();
	auto built = Counted(2);
	auto describe = [=]() -> string { return text + whole + half + single + yes + made.value + built.value; };
	made.value = 9;
	built.value = 4;
	assert(describe(), "text30.50.25true94");
}

void test_small_values()
{
	Colour colour = Green;
	Real real = 1.5;
	uint8 byte = 200;
	int64 wide = 5000000000;
	auto check = [=]() { return colour == Green && real == 1.5 && byte == 200 && wide == 5000000000; };
	assert(check());
}

void test_handles_are_shared()
{
	Counted@ object = Counted(1);
	const Counted@ viewed = object;
	Counted@ const fixed = object;
	Counted@ nothing;
	array<int>@ list = array<int>();
	auto change = [=]() { object.value += viewed.value; fixed.value++; list.insertLast(1); return nothing is null; };
	assert(change());
	assert(object.value == 3 && list.length() == 1);
}

void test_values_are_copied()
{
	string text = "a";
	array<int> list = {1};
	int[] short_list = {1, 2};
	dictionary table = {{"key", 1}};
	Counted object(1);
	auto change = [=]() mutable -> string {
		text += "b";
		list.insertLast(2);
		table["other"] = 2;
		object.value++;
		return text + list.length() + short_list.length() + table.getSize() + object.value;
	};
	text = "z";
	object.value = 7;
	short_list.resize(0);
	assert(change(), "ab2222");
	assert(change(), "abb3223");
	assert(text == "z" && list.length() == 1 && table.getSize() == 1 && object.value == 7);
}

void test_arrays_of_handles_are_copied()
{
	array<Counted@> objects = {Counted(1)};
	Getter@ get = [objects]() { return objects[0].value; };
	objects[0].value = 2;
	objects.resize(0);
	assert(get() == 2);
}

Getter@ from_references(const string&in text, Counted& object, const array<int>&in list)
{
	return [=, Counted object]() { return text.length() + object.value + list[0]; };
}

void test_reference_parameters_are_copied()
{
	Counted object(10);
	Getter@ get = from_references("ab", object, {100});
	object.value = 0;
	assert(get() == 112);
}

void test_each_closure_keeps_its_changes()
{
	array<Getter@> counters;
	for (int start = 0; start < 20; start += 10)
		counters.insertLast([start]() mutable -> int { return ++start; });
	assert(counters[0]() == 1 && counters[0]() == 2 && counters[1]() == 11);
}

void test_a_captured_handle_can_be_reseated()
{
	Counted@ object = Counted(1);
	auto replace = [object]() mutable -> int { @object = Counted(object.value + 1); return object.value; };
	assert(replace() == 2 && replace() == 3 && object.value == 1);
}

void test_nesting()
{
	int a = 1;
	auto outer = [=](int b) -> Getter@ {
		a += 1;
		return [=]() {
			auto inner = [a, b, c = a * b]() { return a * 100 + b * 10 + c; };
			return inner();
		};
	};
	Getter@ first = outer(3);
	Getter@ second = outer(2);
	assert(first() == 236 && second() == 326);
}

void test_a_callable_is_captured_as_a_handle()
{
	auto count = [n = 0]() { return ++n; };
	auto twice = [count]() { count(); return count(); };
	assert(twice() == 2 && count() == 3);
}

void test_captures_named_like_functions_and_types()
{
	int next = 4;
	string Colour = "c";
	auto get = [next, Colour]() -> string { return Colour + next; };
	assert(get(), "c4");
}

interface Sized { int size(); }
class Box : Sized { int size() { return 4; } }

int through_references(Sized& sized, Getter@ getter)
{
	auto sum = [sized, getter]() { return sized.size() + getter(); };
	return sum();
}

void test_what_cannot_be_copied_is_held_by_a_handle()
{
	Getter@ one = []() { return 1; };
	assert("" + through_references(Box(), one), "5");
}
