// Names in a body, and types in a capture list, are looked up where the lambda stands.
funcdef int Getter();

int level() { return 0; }
class Item { int size = 1; }

namespace Outer
{
	int level() { return 1; }
	class Item { int size = 10; }
	Item@ make_item() { return Item(); }

	namespace Inner
	{
		int level() { return 2; }

		Getter@ sum(Item near, ::Item far)
		{
			return [=]() { return near.size + far.size + level() * 100 + Outer::level() * 1000 + ::level(); };
		}

		class Box
		{
			Getter@ get(int extra) { return [extra]() { return level() + extra; }; }
		}
	}

	Getter@ bare() { return []() { return level(); }; }
}

namespace Outer::Inner
{
	Getter@ reopened() { return []() { return level(); }; }
}

void test_lookup()
{
	assert(Outer::Inner::sum(Outer::Item(), Item())() == 1211);
	assert(Outer::Inner::Box().get(10)() == 12 && Outer::bare()() == 1 && Outer::Inner::reopened()() == 2);
}

void test_an_inferred_type_from_another_namespace()
{
	auto item = Outer::make_item();
	Getter@ get = [item]() { return item.size; };
	assert(get() == 10);
}

class Box { int size = 1; }
Box shelf;
Box& top() { return shelf; }

namespace store
{
	// The capture is a copy of the global `Box`, which this one must not be taken for.
	interface Box {}

	int measure()
	{
		auto read = [box = top()]() -> int { return box.size; };
		shelf.size = 2;
		return read();
	}
}

void test_a_type_is_resolved_where_it_is_written()
{
	assert(store::measure() == 1);
}
