// The host fails a test that leaves one of these alive.
shared class Counted
{
	int value = 0;
	Counted() { count_alive(1); }
	Counted(int initial) { count_alive(1); value = initial; }
	~Counted() { count_alive(-1); }
}
