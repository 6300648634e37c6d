class AGate : AActor
{
	int Total;

	void Watch(APart Part, int Spare)
	{
		Part.OnHit.AddLambda([Weight = Part.Weight, Spare](int Force) {
			Total += Force * Weight;
		});
		Total = 0;
	}
}
