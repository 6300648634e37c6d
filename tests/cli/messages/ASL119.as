//// A delegate that could be owning
delegate void FStep();
class AEasel : AActor { TArray<FStep> Undo; void Paint(int Old) { Undo.Add([Old] { Fill(Old); }); } }

//// A capture that keeps the event's object
class URow : UUserWidget { UButton Button; }
class UShop : UUserWidget { void Offer(URow Row) { Row.Button.OnClicked.AddLambda([Row] { Buy(Row); }); } }

//// An owning delegate that is taken apart
delegate void FTask() owning;
void Delay(FTask Task) { System::SetTimer(Task.GetUObject(), Task.GetFunctionName(), 1.0, false); }
