// What the cases with effects can use in plain AngelScript. Nearly every method and operator here changes something.
funcdef void Step();

class Holder { Step@ step; }

class Counter
{
	int count = 0;
	void grow() { count += 1; }
	int get_next() property { count += 2; return count; }
}

class Bag
{
	int count = 0;
	Counter inner;
	array<int> marks;

	Bag() {}
	Bag(int first) { count = first; }
	void grow() { count += 1; }
	int peek() const { return count; }
	int peek() { count += 2; return count; }
	Counter& access() { return inner; }
	int get_next() property { count += 3; return count; }
	void set_size(int size) property { count += size; }
	void set_slot(int index, int size) property { count += index + size; }
	void opAddAssign(int more) { count += more; }
	int opAdd(int more) { count += more; return count; }
	int opMul_r(int times) { count += times; return count; }
	int opNeg() { count += 4; return count; }
	void opPostInc() { count += 5; }
	int opIndex(int at) { count += at; return count; }
	int opCall(int more) { count += more; return count; }
	bool opEquals(int other) { count += 6; return count == other; }
}

// It changes what it is given.
class Clip
{
	Clip() {}
	Clip(int&out spare) { spare = 41; }
	void load(int&out spare) { spare = 42; }
	void opAddAssign(int&out spare) { spare = 43; }
	int opAdd(int&out spare) const { spare = 44; return 1; }
	int opIndex(int&out spare) const { spare = 45; return 1; }
	int opCall(int&out spare) const { spare = 46; return 1; }
	int opSub(Bag& bag) const { bag.count += 8; return bag.count; }
	int opDiv_r(Bag& bag) const { bag.count += 9; return bag.count; }
}

// Each of these records how it was copied: `c` for the copy constructor, and `a` for an assignment.
class Constructed
{
	int count = 0;
	string history;
	Constructed() {}
	Constructed(int first) { count = first; }
	Constructed(const Constructed&inout other) { count = other.count; history = other.history + "c"; }
}

class Assigned
{
	int count = 0;
	string history;
	Assigned() {}
	Assigned(int first) { count = first; }
	Assigned& opAssign(const Assigned&inout other) { count = other.count; history = other.history + "a"; return this; }
}

class Both
{
	int count = 0;
	string history;
	Both() {}
	Both(int first) { count = first; }
	Both(const Both&inout other) { count = other.count; history = other.history + "c"; }
	Both& opAssign(const Both&inout other) { count = other.count; history = other.history + "a"; return this; }
}

class NoDefault
{
	int count = 0;
	string history;
	NoDefault(int first) { count = first; }
	NoDefault(const NoDefault&inout other) { count = other.count; history = other.history + "c"; }
}

void fetch(int&out value) { value = 40; }
void fetch(string&out text) { text = "fetched"; }
void fill(Bag& bag) { bag.count += 10; }
void reseat(Bag@&out bag) { @bag = Bag(30); }
void run(Step@ step) { step(); }
bool never() { return false; }
int distance(int a, int b) { return (a - b) * (a - b) * 100 + a; }

array<int> make_ints(int count) { return array<int> = {count, count + 1}; }
array<Bag> make_bags(int count) { array<Bag> bags(2); bags[0].count = count; return bags; }
dictionary make_table(int count) { dictionary table; table["a"] = count; return table; }

void show(int value) { print("" + value); }
void show(bool value) { print("" + value); }
void show(const string&in text) { print(text); }
void show(const Bag& bag) { print(bag.count + " " + bag.inner.count + " " + bag.marks.length()); }
void show(const array<int>& items) { for (uint i = 0; i < items.length(); ++i) show(items[i]); }
void show(const array<Bag>& items) { for (uint i = 0; i < items.length(); ++i) show(items[i]); }
void show(const dictionary& table) { print(table.getSize() + " " + int(table["a"])); }
