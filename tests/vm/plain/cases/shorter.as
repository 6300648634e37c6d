// Parameters that are left out or `auto`.
class Player { int score = 3; }

funcdef int Rate(Player@ player, const string&in reason, int&out bonus);

int rate(Rate@ rating)
{
	int bonus = 0;
	int result = rating(Player(), "why", bonus);
	return result;
}

void test_parameters_may_be_left_out()
{
	int base = 2;
	assert(rate([] { return 1; }) == 1);
	assert(rate([base](Player@ player) once { return base * player.score; }) == 6);
	auto fixed = [base] { return base; };
	assert(rate(fixed) == 2);
}

void test_auto_is_the_funcdefs_type()
{
	Rate@ rating = [](auto player, auto reason, auto bonus) {
		bonus = [player, reason]() { return player.score + int(reason.length()); }();
		return 0;
	};
	int bonus = 0;
	rating(Player(), "four", bonus);
	assert(bonus == 7);
}

void test_an_array_gives_sort_its_types()
{
	int[] numbers = {1, 3, 2};
	numbers.sort([](auto a, auto b) { return a > b; });
	assert(numbers == array<int> = {3, 2, 1});
	auto words = "ccc a bb".split(" ");
	words.sort([](const auto&in a, auto b) { return a.length() < b.length(); });
	assert(join(words, ""), "abbccc");
}
