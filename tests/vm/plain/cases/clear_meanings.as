// Programs that look like mistakes, and have one clear meaning.
funcdef void Visit(int slot);
funcdef int Count();

void each_slot(Visit@ visit) { for (int slot = 0; slot < 3; ++slot) visit(slot); }
string get_labels(int index) property { return "label" + index; }

class Shelf
{
	int get_items(int index) const property { return index * 2; }

	int second()
	{
		auto item = items[1];
		return [item] { return item; }();
	}
}

void test_a_sort_shares_a_counter()
{
	array<int> values = {3, 1, 2};
	for (int sign = 1; sign >= -1; sign -= 2)
		values.sort([&](auto a, auto b) { return a * sign < b * sign; });
	assert(values[0] == 3);
}

void test_a_visitor_shares_a_counter()
{
	int sum = 0;
	for (int row = 0; row < 2; ++row)
		each_slot([&](int slot) { sum += row * slot; });
	assert(sum == 3);
}

void test_an_indexed_property_has_a_type()
{
	Shelf shelf;
	auto item = shelf.items[3];
	auto label = labels[1];
	assert([=] { return label + item; }(), "label16");
	assert(shelf.second() == 2);
}

void test_a_callable_local_names_itself()
{
	auto factorial = [](int value) -> int { return value < 2 ? 1 : value * factorial(value - 1); };
	assert(factorial(4) == 24);
}

void test_create_lambda()
{
	int start = 4;
	Count@ with_captures = Count::CreateLambda([start] { return start; });
	Count@ without = Count::CreateLambda([] { return 1; });
	assert(with_captures() + without() == 5);
}

// The box must exist outside the branch that holds the first use.
void test_a_capture_that_is_first_used_under_an_if()
{
	int count = 1;
	Count@ twice = [=] {
#if UNDEFINED
		count = 0;
#endif
		[&] { count *= 2; }();
		return count;
	};
	assert(twice() == 2);
}
