class ADoor : AActor
{
	void Watch(int Count)
	{
		int Plain = 0;
		Opened.AddLambda([Count](int Force) {
			int Total = Rows[Count] + Force;
			Log(f"pushed {Total} times", Game::Count);
			{
				int Count = 1;
				Shadow(Count);
			}
		});
		After(Count, Plain);
	}
}
