// Upstream's own syntax, some of which looks like a lambda, beside lambdas and inside them.
#include "include/adders.as"

funcdef int Transform(int);
funcdef string Text();

[editable] [range(0, 10)]
int tuned = 3;

[serialize]
class Widget
{
	[hidden] int size = 2;

	[command("grow")]
	int grow(int step) { auto get = [step]() { return size + step; }; return get(); } [hidden] int after = 1;

	[command]
	Transform@ scaler() { return [](int x) { return x * size; }; }
	[hidden]
	int last = 0;
}

void test_metadata_and_includes()
{
	assert(Widget().grow(tuned) == 5 && Widget().scaler()(4) == 8 && included_adder(1)(2) == 3);
}

void test_lookalikes()
{
	Transform@ twice = function(x) { return 2 * x; };
	Transform@[] a = {twice};
	assert(a[0](1) == 2 && int[](3).length() == 3);
	auto inside = [a]() -> int {
		Transform@ thrice = function(x) { return 3 * x; };
		return a[0](1) + thrice(10) + int[](3).length() * 100;
	};
	assert(inside() == 332);
}

void test_a_parameter_of_an_anonymous_function_is_no_capture()
{
	int x = 5;
	auto inside = [=]() -> int {
		Transform@ negate = function(x) { return -x; };
		return negate(1) + x;
	};
	assert(inside() == 4);
}

void test_heredocs_in_joined_bodies()
{
	string outside = """
		first "quoted" \n // no comment
		[x]() { second }
		""" + """a
b""" + """one "line" \ """;
	string suffix = "!";
	Text@ inside = [suffix]() {
		// This comment must not swallow the joined line.
		return """
		first "quoted" \n // no comment
		[x]() { second }
		""" + """a
b""" + """one "line" \ """ + suffix + '"';
	};
	assert(inside(), outside + "!\"");
}
