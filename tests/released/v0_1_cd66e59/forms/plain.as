// Each form of the release's page on plain AngelScript.

funcdef int Counter();

Counter@ first = []() { return 1; };

void sort_by_distance(array<int>& numbers, int centre)
{
    numbers.sort([centre](auto a, auto b) {
        return (a - centre) * (a - centre) < (b - centre) * (b - centre);
    });
}

Counter@ make_counter(int start)
{
    return [start]() { return ++start; };
}

class Door
{
    private int opened = 0;
    Counter@ on_open;

    Door() { @on_open = []() { return ++opened; }; }
    int peek() const { return []() { return opened; }(); }
}

void share(Door& door, Door@ other, dictionary@ table)
{
    int count = 0;
    auto step = [&count]() { return ++count; };
    Counter@ by_reference = [&door]() { return door.peek(); };
    Counter@ by_handle = [other]() once { return other.peek(); };
    Counter@ nested = [step, Counter@ again = step]() { return step() + again(); };
    Counter@ upstream = function() { return 2; };
    table.set("count", @[count]() -> int { return count; });
}
