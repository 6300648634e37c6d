// Forms that the engine's preprocessor accepts, and what it makes of them.
class AProbe : AActor
{
#if EDITOR
	UFUNCTION()
	void InEditor() {}
#endif
#if EDITORONLY_DATA
	UPROPERTY() int Note;
#endif
	void Before() {}
	#if EDITOR/**/ void Inline() {} #endif/**/
	void After() {}
}

#if !RELEASE
class AWrapped : AActor
{
	UFUNCTION()
	void Allowed() {}
}
#endif

#if TEST
UCLASS(NotBlueprintable, Meta = (BlueprintType = "false", NotBlueprintType = "true", ToolTip = "a, b")) class UHidden { UFUNCTION() void Allowed() {} }
#endif

TArray<int> OneTwo()
{
	TArray<int> Numbers;
	Numbers.Add(1);
	Numbers.Add(2);
	return Numbers;
}

void Test_Directives(FUnitTest& T)
{
	FString Taken;
	#if RELEASE/**/ not even code #elif editor/**/ Taken += "a"; #else/**/ Taken += "b"; #endif/**/ Taken += "c";
#ifdef RELEASE // It is defined, though off.
	Taken += "d";
#endif
	// #if RELEASE
	Taken += "e";
	T.AssertEquals("acde", Taken);
}

void Test_BracelessLoopTakesItsWholeLine(FUnitTest& T)
{
	FString Seen;
	for (int Number : OneTwo()) Seen += Number; Seen += ",";
	T.AssertEquals("1,2,", Seen);
}

void Test_CommentBeforeTheBracePullsInTheLine(FUnitTest& T)
{
	FString Seen;
	for (int Number : OneTwo()) /**/ { Seen += Number; } Seen += ",";
	T.AssertEquals("1,2,", Seen);
}

void Test_CommentAfterTheBraceIsHarmless(FUnitTest& T)
{
	FString Seen;
	for (int Number : OneTwo()) {/*@asl 7*/ Seen += Number; } Seen += ",";
	T.AssertEquals("12,", Seen);
}

void Test_LoopsAreExpandedInsideStrings(FUnitTest& T)
{
	FString Text = "for (A : B) {";
	T.AssertTrue(Text.Contains("Iterator"));
}
