// A lambda is a function handle, and goes wherever one of its signature does.
funcdef int Transform(int);
funcdef void Split(int whole, int&out low, array<int>& high);

int apply(Transform@ transform, int x) { return transform(x); }
int pick(Transform@ transform) { return transform(1); }
int pick(Split@ split) { return -1; }
Transform@ adder(int step) { return [step](int x) { return x + step; }; }
Transform@ negation() { return [](int x) { return -x; }; }

void test_passed_and_returned()
{
	int step = 2;
	assert(apply([step](int x) { return x * step; }, 4) == 8);
	assert(apply([](int x) { return x * x; }, 4) == 16);
	assert(apply(adder(3), 4) == 7 && adder(1)(1) == 2 && negation()(1) == -1);
	assert(pick([step](int x) -> int { return x + step; }) == 3);
}

void test_stored()
{
	int step = 2;
	Transform@ local;
	@local = [step](int x) { return x + step; };
	array<Transform@> list = {[step](int x) -> int { return x * step; }, local};
	Transform@ chosen = step > 1 ? adder(5) : negation();
	assert(local(5) == 7 && list[0](5) == 10 && list[1](5) == 7 && chosen(1) == 6);
}

void test_stored_in_a_dictionary()
{
	int step = 2;
	Transform@ add = [step](int x) { return x + step; };
	dictionary table = {{"add", add}, {"listed", [step](int x) -> int { return x * step; }}};
	table.set("set", @[step](int x) -> int { return x - step; });
	@table["assigned"] = [](int x) -> int { return -x; };
	assert(cast<Transform>(table["listed"])(5) == 10 && cast<Transform>(table["set"])(5) == 3);
	assert(cast<Transform>(table["assigned"])(5) == -5);
	assert(cast<Transform>(table["add"])(1) == 3);
}

Transform@ choose(int step)
{
	return step > 1 ? [step](int x) -> int { return x * step; }
		: (step == 1 ? [](int x) -> int { return x; } : [step](int x) -> int { return step; });
}

void test_chosen_by_a_condition()
{
	assert(choose(3)(2) == 6 && choose(1)(2) == 2 && choose(-4)(2) == -4);
}

void test_funcdef_constructor()
{
	int step = 2;
	auto add = Transform([step](int x) { return x + step; });
	assert(add(1) == 3);
}

void test_called_at_once()
{
	int step = 2;
	assert([step](int x) -> int { return x + step; }(1) == 3);
	assert([](int x) -> int { return x + 1; }(1) == 2);
}

void test_application_funcdefs()
{
	int step = 2;
	assert(app_transform([step](int x) -> int { return x + step; }, 1) == 3);
	assert(app_transform([](int x) -> int { return x + 1; }, 1) == 2);
	array<string>@ heard = array<string>();
	AppListener@ listener = [heard](const string&in text) { heard.insertLast(text); };
	listener("hello");
	assert(heard[0], "hello");
	auto local = [step](int x) { return x * step; };
	assert(app_transform(local, 4) == 8 && apply(local, 5) == 10);
}

// As with any handle, 2.35 passes the handle if there is an `@`, and else the function.
void test_variable_parameter_type()
{
	int step = 2;
	assert(app_transform_any([step](int x) -> int { return x + step; }, 1) == 3);
	assert(app_transform_any(@[step](int x) -> int { return x + step; }, 2) == 4);
	assert(app_transform_any([](int x) -> int { return x + 1; }, 1) == 2);
}

void test_reference_parameters()
{
	int base = 10;
	Split@ split = [base](int whole, int&out low, array<int>& high) {
		low = whole % base;
		high.insertLast(whole / base);
	};
	int ones;
	array<int> tens;
	split(42, ones, tens);
	assert(ones == 2 && tens[0] == 4);
}

void test_unnamed_default_and_named_arguments()
{
	int step = 2;
	Transform@ constant = [step](int) { return step; };
	auto scale = [step](int x, int factor = 10) { return x * factor + step; };
	assert(constant(9) == 2 && scale(1) == 12 && scale(factor: 3, x: 2) == 8);
}

const int usual = 4;

void test_default_arguments_ignore_the_locals_at_a_call()
{
	auto join = [](const string&in word = "w", int count = usual + 1, Transform@ change = null) -> string {
		return word + (change is null ? count : change(count));
	};
	int usual = 0;
	auto nested = [join]() -> string { return join(count: 1); };
	assert(join() + join("a") + join("b", usual) + nested(), "w5a5b0w1");
	assert(join(change: [](int x) -> int { return -x; }), "w-5");
	assert([](int x = 3) -> int { return x; }() == 3);

	auto run = [](Transform@ change, int x = 2) -> int { return change(x); };
	assert(run([usual](int x) -> int {
		return x + usual;
	}) == 2);
	run([](int x) -> int {
		assert(x == 2);
		return x;
	});
}

class Button
{
	funcdef int Handler(int clicks);
	Handler@ handler;

	void wire(int step) { @handler = [step](int clicks) { return clicks + step; }; }
	Handler@ doubled(Handler@ inner) { return [inner](int clicks) { return 2 * inner(clicks); }; }
	int through_any() { return app_transform_any([](int x) -> int { return handler(x); }, 1); }
	int chained() { auto get = [handler]() -> Handler@ { return handler; }; return get()(1); }
}

void test_member_funcdefs()
{
	Button button;
	button.wire(2);
	Button::Handler@ doubled = button.doubled(button.handler);
	assert(button.chained() == 3 && button.through_any() == 3 && doubled(1) == 6);
	@button.handler = [doubled](int clicks) { return doubled(clicks) + 1; };
	assert(button.handler(1) == 7);
}

// Two lambdas of one signature have funcdefs of different names.
void test_a_callable_can_be_reassigned()
{
	int step = 2;
	auto current = [step](int x) { return x + step; };
	@current = [step](int x) -> int { return x * step; };
	assert(current(5) == 10);
}
