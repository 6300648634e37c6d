UCLASS()
class ADoor : AActor
{
	UPROPERTY(EditAnywhere)
	int Count = 0;

#if EDITOR
	default Count = 2;
#endif

	UFUNCTION()
	private void Watch(int Count,
		int Limit) {
		Opened.AddLambda([Count](int Force)
		{
			if (Force > 1)
				Log("a");
			else
				Log("b");
		});
		System::SetTimer([Index]() once {
			Log(f"Equipped slot {Index}");
		}, 0.5, false);
		auto Add = [](int A) -> int {
			return A;
		};
		switch (Count)
		{
			case 1:
				Do();
				break;
		}
		/*
		 * A comment.
		 */
		for (int Row : Rows)
			Draw(
				Row,
				Count
			);
	}
}
