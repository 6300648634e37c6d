class AGate : AWhole
{
	FOnPushed OnPushed;
	int Total;

	void Watch(int Weight)
	{
		OnPushed.AddLambda([Weight](int Force) once {
			Total += Force * Weight;
			Total -= 1;
		});
		Total = 0;
	}
}
