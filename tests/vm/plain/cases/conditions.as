// The script builder knows `#if WORD` and `#endif`, and nothing else.
// also with: DEBUG
// also with: DEBUG TRACE
funcdef int Getter();

#if DEBUG
class Probe { int value = 7; }
Getter@ debug_only(Probe probe) { return [probe]() { return probe.value; }; }
#endif

int expected(int always, int in_debug, int in_trace)
{
#if DEBUG
	always += in_debug;
#if TRACE
	always += in_trace;
#endif
#endif
	return always;
}

class Logger
{
	int total = 0;

	void run(int step)
	{
#if DEBUG
		Probe probe;
		auto add = [probe, step]() { total += probe.value * step; };
		add();
#if TRACE
		auto trace = []() { total += 100; };
		trace();
#endif
#endif
		total += 1;
	}
	int neighbour = 0;
}

void test_a_lambda_under_a_condition()
{
	Logger logger;
	logger.run(2);
	assert(logger.total == expected(1, 14, 100));
}

void test_a_condition_in_a_joined_body()
{
	int step = 1;
	Getter@ get = [step]() {
		int sum = step;
#if DEBUG // a comment
		sum += debug_only(Probe())();
	#if TRACE
		sum += 100;
	#endif
#endif
		return sum;
	};
	assert(get() == expected(1, 7, 100));
}
