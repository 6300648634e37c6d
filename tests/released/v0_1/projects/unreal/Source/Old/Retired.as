class ARetired : AActor {}
