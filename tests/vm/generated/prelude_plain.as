funcdef void Listener(int Round);

void Trace(int Tag, int Value) { print(Tag + "=" + Value); }
int Noted(int Value) { Trace(0, Value); return Value; }

class AHub
{
	array<Listener@> Listeners;

	void Add(Listener@ Added) { Listeners.insertLast(Added); }

	void Fire(int Round)
	{
		collect();
		uint Count = Listeners.length();
		for (uint Index = 0; Index < Count; ++Index)
			Listeners[Index](Round);
	}
}
