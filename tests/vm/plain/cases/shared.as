// Shared code may use only shared code, so what is generated for it must be shared too.
#include "include/counted.as"

shared funcdef int Getter();

shared class Account
{
	private int balance = 5;
	Getter@ with_bonus(Counted@ bonus) { return [bonus, extra = bonus.value++]() { return balance + bonus.value + extra; }; }
	Getter@ bare() { return []() { return balance; }; }
}

shared Getter@ shared_counter(int start)
{
	return [start]() { auto step = []() { return 1; }; return start += step(); };
}

shared Getter@ shared_constant() { return []() { return 3; }; }

void test_shared_classes()
{
	assert(Account().with_bonus(Counted(10))() == 26 && Account().bare()() == 5);
}

void test_shared_functions()
{
	Getter@ count = shared_counter(1);
	assert(count() == 2 && count() == 3 && shared_constant()() == 3);
}

mixin class Doubling
{
	Getter@ doubled(int x) { return [x]() { return 2 * x; }; }
}

shared class SharedDoubler : Doubling {}

void test_a_mixin_in_a_shared_class()
{
	assert(SharedDoubler().doubled(4)() == 8);
}
