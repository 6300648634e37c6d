// error: No matching signatures to 'FTimerDynamicDelegate::BindUFunction(const AThing
class AThing : AActor
{
	void Bind(FTimerDynamicDelegate& Delegate) const { Delegate.BindUFunction(this, n"Run"); }
}

void Test_It(FUnitTest& T) {}
