// Inside a body, every member means what it means just outside.
funcdef int Getter();

class Base
{
	protected int inherited = 1;
	protected int helper() { return 10; }
	int kind() { return 1; }
	Getter@ make(int extra) { return [extra]() { return kind() + extra; }; }
}

class Derived : Base
{
	private int secret = 100;
	Getter@ from_constructor;
	Getter@ bare_from_constructor;

	Derived(int extra)
	{
		super();
		@from_constructor = [extra]() { return secret + extra; };
		@bare_from_constructor = []() { return secret; };
	}

	private int hidden() { return 1000; }
	int kind() override { return 2; }
	Getter@ make(int extra) override { return [extra]() { return Base::kind() - extra; }; }
	Getter@ parents(int extra) { return Base::make(extra); }
	Getter@ everything() { return []() { return inherited + helper() + this.secret + hidden(); }; }
	Getter@ snapshot() { return [secret]() mutable { return ++secret + this.secret; }; }

	int constness() { return 1; }
	int constness() const { return 2; }
	Getter@ from_const(int extra) const { return [extra]() { return this.constness() + extra++; }; }
	Getter@ bare_from_const() const { return []() { return this.constness(); }; }
	Getter@ from_mutable() { return []() { return this.constness(); }; }
}

void test_private_and_protected_members()
{
	assert(Derived(0).everything()() == 1111);
	assert(Derived(0).snapshot()() == 201);
}

void test_overrides_keep_their_own_lambdas()
{
	Derived object(0);
	assert(object.make(5)() == -4 && object.parents(5)() == 7);
}

void test_constructors()
{
	Derived object(5);
	assert(object.from_constructor() == 105 && object.bare_from_constructor() == 100);
}

void test_const_methods()
{
	Derived object(0);
	const Derived@ viewed = object;
	Getter@ get = viewed.from_const(10);
	assert(get() == 12 && get() == 13 && viewed.bare_from_const()() == 2 && object.from_mutable()() == 1);
}

class Gauge
{
	private int stored = 0;
	Getter@ last_set;

	int level
	{
		get const { auto twice = []() { return stored * 2; }; return twice(); }
		set
		{
			@last_set = [value]() { return value; };
			auto store = [=]() { stored = value; };
			store();
		}
	}

	int get_spare() property { auto get = [copy = level]() { return copy + level; }; return get(); }
}

int global_stored = 0;
int global_level
{
	get { auto get = []() { return global_stored + 1; }; return get(); }
	set { auto store = [value]() { global_stored = value; }; store(); }
}

void test_virtual_properties()
{
	Gauge gauge;
	gauge.level = 4;
	assert(gauge.level == 8 && gauge.last_set() == 4 && gauge.spare == 16);
	global_level = 4;
	assert(global_level == 5);
}

// Some hosts pass the object to a free function under this name.
Getter@ free_with_this(Base@ this, int extra)
{
	return [=]() { return this.kind() + extra; };
}

Getter@ free_naming_this(Base@ this)
{
	return [this]() { auto inner = [this]() { return this.kind(); }; return inner(); };
}

void test_a_parameter_called_this()
{
	assert(free_with_this(Derived(0), 10)() == 12 && free_naming_this(Base())() == 1);
}

class Tally
{
	int total = 0;
	int opCall(int more) { return total += more; }
}

class Auditor
{
	int audit() const
	{
		Tally copied, shared_tally;
		Tally@ boxed;
		[copied, &shared_tally, &boxed] { @boxed = Tally(); copied(1); shared_tally(copied(2)); boxed(10); }();
		return shared_tally.total + boxed(100);
	}
}

void test_a_captured_object_is_called_in_a_const_method()
{
	assert(Auditor().audit() == 113);
}
