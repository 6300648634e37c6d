// A stand-in.
public class Code : ModuleRules
{
	public Code(ReadOnlyTargetRules Target) : base(Target)
	{
		SetUp();
	}
}