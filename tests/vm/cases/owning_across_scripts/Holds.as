// This script only uses the type, and is not rewritten.
class AChest : AActor
{
	TArray<FReward> Rewards;

	void Add(FReward Reward) { Rewards.Add(Reward); }

	void Open()
	{
		for (FReward Reward : Rewards)
			Reward(10);
		Rewards.Empty();
	}
}
