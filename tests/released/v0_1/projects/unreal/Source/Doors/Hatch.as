class AHatch : AWhole
{
	FOnPushed OnPushed;
	int Total;

	void Watch(int Weight, int Spare)
	{
		OnPushed.AddLambda([Weight, Spare](int Force) { Total = Weight; });
	}
}
