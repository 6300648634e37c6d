// The funcdef that `sort` takes is a member of a template, and the application declares it.
void test_sort_by_distance()
{
	array<int> values = {1, 9, 4, 6};
	int target = 7;
	values.sort([target](const int&in a, const int&in b) {
		return (a - target) * (a - target) < (b - target) * (b - target);
	});
	assert(values == array<int> = {6, 9, 4, 1});
}

void test_sort_with_no_captures()
{
	array<string> words = {"ccc", "a", "bb"};
	words.sort([](const string&in a, const string&in b) { return a.length() < b.length(); });
	assert(words[0] + words[1] + words[2], "abbccc");
}

class Player
{
	int score;
	Player(int initial) { score = initial; }
}

class Table
{
	array<Player@> players = {Player(2), Player(3), Player(1)};
	private bool descending = true;

	void rank()
	{
		players.sort([](const Player@&in a, const Player@&in b) {
			return descending ? a.score > b.score : a.score < b.score;
		});
	}
}

void test_sort_handles_by_a_member()
{
	Table table;
	table.rank();
	assert(table.players[0].score == 3 && table.players[2].score == 1);
}
