// A mixin's methods are compiled once for each class that includes it.
funcdef int Getter();

mixin class Scored
{
	private int score = 1;
	Getter@ scorer(int bonus) { return [bonus]() { return score + weight() + bonus; }; }
	Getter@ bare() { return []() { return weight(); }; }
}

class Light : Scored { int weight() { return 10; } }
class Heavy : Scored { int weight() { return 20; } }

void test_each_class_gets_its_own()
{
	assert(Light().scorer(100)() == 111 && Heavy().scorer(100)() == 121);
	assert(Light().bare()() == 10 && Heavy().bare()() == 20);
}

namespace Parts
{
	mixin class Ticking
	{
		int ticks = 0;
		Getter@ ticker(int step) { return [step, first = ++ticks, second = ++ticks]() { return ticks += step + first + second; }; }
		Getter@ reader() { return []() { return ticks; }; }
		int nested(int step)
		{
			auto get = [step]() { return step; };
			auto twice = [get]() { return 2 * get(); };
			return twice();
		}
	}
}

class Clock : Parts::Ticking {}
namespace Other { class Watch : Parts::Ticking, Scored { int weight() { return 30; } } }

void test_from_another_namespace()
{
	Clock clock;
	Other::Watch watch;
	assert(clock.ticker(10)() == 15 && clock.reader()() == 15 && clock.nested(2) == 4);
	assert(watch.ticker(20)() == 25 && watch.reader()() == 25 && watch.scorer(100)() == 131);
}
