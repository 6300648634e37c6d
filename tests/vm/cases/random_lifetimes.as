// Binds, copies, clears, destroys and collects at random. Without a collection nothing is ever freed, so each seed is run
// with them and without, and must see the same calls.
event void FOnPing();
delegate void FOnDone();

class UPeer : UObject
{
	FOnPing OnPing;
	FOnDone Done;
	FOnPing OnLent;
	FOnDone Lent;
}

class AGuard : AActor {}

void Run(FOnDone Task) { Task.Execute(); }

class ABoard : AActor
{
	TArray<UPeer> Peers;
	TArray<AGuard> Guards;
	TArray<FTimerHandle> Timers;
	TArray<UObject> Handles;
	FOnPing Borrowed;
	FOnDone Taken;
	int State = 1;
	int Checksum = 0;
	int Calls = 0;
	// These are bound to what script copies, and so last as long as the board.
	int Lasting = 0;

	int Next(int Below)
	{
		State = (State * 75 + 74) % 65537;
		return State % Below;
	}

	// An event calls in no fixed order, so the order within a step does not count.
	void Note(int Id)
	{
		Calls += 1;
		Checksum = (Checksum + ((Id * State) % 9973)) % 1000003;
	}

	void Bind(int Id, int Slot)
	{
		UPeer Peer = Peers[Slot];
		int Choice = Next(20);
		if (Choice < 4)
			Peer.OnPing.AddLambda([Id, Peer]() { Note(Id + (Peer.Done.IsBound() ? 1 : 0)); });
		else if (Choice < 6)
			Peer.OnPing.AddLambda([Id]() once { Note(Id); });
		else if (Choice < 8)
			Peer.OnPing.AddWeakLambda(Guards[Next(3)], [Id]() { Note(Id); });
		else if (Choice < 10)
			Handles[Slot] = Peer.OnPing.AddLambda([Id]() { Note(Id); });
		else if (Choice < 13)
			Peers[Slot].Done.BindLambda([Id]() { Note(Id); });
		else if (Choice < 15)
			System::SetTimer([Id]() { Note(Id); }, float32(1 + Next(3)), false);
		else if (Choice < 17)
			Restart(Id, Slot);
		else if (Choice < 19)
			Run([Id]() { Note(Id); });
		else
			Lend(Id, Peer);
	}

	void Restart(int Id, int Slot)
	{
		System::ClearAndInvalidateTimerHandle(Timers[Slot]);
		Timers[Slot] = System::SetTimer([Id]() { Note(Id); }, 1.0, true);
	}

	void Lend(int Id, UPeer Peer)
	{
		Lasting += 2;
		Peer.OnLent.AddLambda([Id]() { Note(Id); });
		Peer.Lent.BindLambda([Id]() { Note(Id); });
	}

	void Step(int Id, bool bCollects)
	{
		int Slot = Next(4);
		UPeer Peer = Peers[Slot];
		int Choice = Next(24);
		if (Choice < 12)
			Bind(Id, Slot);
		else if (Choice < 15)
			Fire(Peer);
		else if (Choice == 15)
			Peer.OnPing.Clear();
		else if (Choice == 16)
			Peers[Slot] = NewObject(this, UPeer);
		else if (Choice == 17)
			Replace(Next(3));
		else if (Choice == 18)
			Peer.OnPing.RemoveLambda(Handles[Next(4)]);
		else if (Choice == 19)
			Borrow(Peer);
		else if (Choice < 22)
			Test::Advance(0.7);
		else if (bCollects)
			System::CollectGarbage();
	}

	void Fire(UPeer Peer)
	{
		Peer.OnPing.Broadcast();
		Peer.Done.ExecuteIfBound();
		Borrowed.Broadcast();
		Taken.ExecuteIfBound();
	}

	void Borrow(UPeer Peer)
	{
		Borrowed = Peer.OnLent;
		Taken = Peer.Lent;
		Peer.OnLent.Clear();
		Peer.Lent.Clear();
	}

	void Replace(int Index)
	{
		Guards[Index].DestroyActor();
		Guards[Index] = SpawnActor(AGuard);
	}

	void Play(int Seed, bool bCollects)
	{
		State = Seed;
		Timers.SetNum(4);
		Handles.SetNum(4);
		for (int Index = 0; Index < 4; ++Index)
			Peers.Add(NewObject(this, UPeer));
		for (int Index = 0; Index < 3; ++Index)
			Guards.Add(SpawnActor(AGuard));
		for (int Id = 1; Id <= 2000; ++Id)
			Step(Id, bCollects);
	}

	void Leave()
	{
		for (AGuard Guard : Guards)
			Guard.DestroyActor();
		DestroyActor();
	}
}

void Test_NothingThatCanBeCalledIsFreed(FUnitTest& T)
{
	for (int Seed = 1; Seed <= 25; ++Seed)
	{
		auto Hoarder = SpawnActor(ABoard);
		Hoarder.Play(Seed, false);
		int Calls = Hoarder.Calls;
		int Checksum = Hoarder.Checksum;
		Hoarder.Leave();
		System::CollectGarbage();

		int Before = Test::LiveObjects();
		auto Board = SpawnActor(ABoard);
		Board.Play(Seed, true);
		System::CollectGarbage();
		T.AssertTrue(Calls > 1000);
		T.AssertEquals(Calls, Board.Calls, f"seed {Seed}");
		T.AssertEquals(Checksum, Board.Checksum, f"seed {Seed}");
		// About a thousand have been made.
		T.AssertTrue(Test::LiveObjects() - Before - Board.Lasting <= 120, f"seed {Seed}");
		Board.Leave();
	}
}
