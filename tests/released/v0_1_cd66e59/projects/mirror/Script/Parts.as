event void FOnHit(int Force);

class APart : AActor
{
	FOnHit OnHit;
	int Weight;
}
