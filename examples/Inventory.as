// Run: asl rewrite examples/Inventory.as
event void FOnClicked();

class USlotWidget
{
	FOnClicked OnClicked;
}

class AInventory : AActor
{
	TArray<USlotWidget> Slots;
	private int Equipped = -1;

	void BindSlots()
	{
		for (int Index = 0; Index < Slots.Num(); ++Index)
			Slots[Index].OnClicked.AddLambda([Index]() { Equip(Index); });
	}

	private void Equip(int Index)
	{
		System::SetTimer([Index]() once {
			Log(f"Equipped slot {Index}");
		}, 0.5, false);
		Equipped = Index;
	}
}
