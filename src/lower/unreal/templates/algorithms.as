// The body of each algorithm of an array, under the algorithm's name.
//
// The array is `AslArray`, and `$lambda(${inputs}Element)` calls the lambda. The loops use indices, as the editor forbids
// `Swap` during a range-for, and as the engine misreads a range-for that shares its line.
//
// Two rules hold for those that change the array:
// - The lambda may throw. So whenever it is called, the array has each of its elements exactly once.
// - The lambda may read the array or an alias of an element, if `may_see_moves`. No element then moves before the last call.

%template algorithm
int AslCount = AslArray.Num();
%include $algorithm

%template each
for (int AslIndex = 0; AslIndex < AslCount; ++AslIndex)

%template give_element
%if gives_optional
$result AslFound;
AslFound.Set(AslArray[AslIndex]);
return AslFound;
%else
return AslArray[AslIndex];
%end

%template give_nothing
%if gives_optional
return $result();
%else
return nullptr;
%end

%template ContainsByPredicate
%include each
	if ($lambda(${inputs}AslArray[AslIndex]))
		return true;
return false;

%template AllOf
%include each
	if (!$lambda(${inputs}AslArray[AslIndex]))
		return false;
return true;

%template CountIf
int AslFound = 0;
%include each
	if ($lambda(${inputs}AslArray[AslIndex]))
		++AslFound;
return AslFound;

%template IndexOfByPredicate
%include each
	if ($lambda(${inputs}AslArray[AslIndex]))
		return AslIndex;
return -1;

%template FindByPredicate
%include each
	if ($lambda(${inputs}AslArray[AslIndex]))
	{
		%include give_element
	}
%include give_nothing

%template MinElementBy
%set is_better AslKey < AslBest
%include best_element

%template MaxElementBy
%set is_better AslBest < AslKey
%include best_element

%template best_element
if (AslCount == 0)
	%include give_nothing
int AslIndex = 0;
$key AslBest = $lambda(${inputs}AslArray[0]);
for (int AslNext = 1; AslNext < AslCount; ++AslNext)
{
	$key AslKey = $lambda(${inputs}AslArray[AslNext]);
	if ($is_better)
	{
		AslBest = AslKey;
		AslIndex = AslNext;
	}
}
%include give_element

%template FilterByPredicate
$result AslFound;
%include each
	if ($lambda(${inputs}AslArray[AslIndex]))
		AslFound.Add(AslArray[AslIndex]);
return AslFound;

%template Transform
%include values
return AslValues;

%template values
// What the lambda gives for each element.
TArray<$key> AslValues;
%if has_small_keys
AslValues.SetNum(AslCount);
%include each
	AslValues[AslIndex] = $lambda(${inputs}AslArray[AslIndex]);
%else
AslValues.Reserve(AslCount);
%include each
	AslValues.Add($lambda(${inputs}AslArray[AslIndex]));
%end

%template RemoveAll
%if may_see_moves
%include values
%end
int AslKept = 0;
%include each
{
	%if may_see_moves
	if (AslValues[AslIndex])
	%else
	if ($lambda(${inputs}AslArray[AslIndex]))
	%end
		continue;
	%if can_overwrite
	AslArray[AslKept] = AslArray[AslIndex];
	%else
	if (AslKept != AslIndex)
		AslArray.Swap(AslKept, AslIndex);
	%end
	++AslKept;
}
AslArray.SetNum(AslKept);
return AslCount - AslKept;

%template RemoveAllSwap
%if may_see_moves
%include values
%end
int AslKept = AslCount;
int AslIndex = 0;
while (AslIndex < AslKept)
{
	%if may_see_moves
	if (AslValues[AslIndex])
	%else
	if ($lambda(${inputs}AslArray[AslIndex]))
	%end
	{
		--AslKept;
		AslArray.Swap(AslIndex, AslKept);
		%if may_see_moves
		AslValues[AslIndex] = AslValues[AslKept];
		%end
	}
	else
		++AslIndex;
}
AslArray.SetNum(AslKept);
return AslCount - AslKept;

%template Sort
%if may_see_moves
%include sort_large_elements
%elif has_small_elements
%set items AslArray
%set item $element
%set is_right_less $lambda(${inputs}AslArray[AslRight], AslArray[AslLeft])
%include merge_sort
%else
%include sort_large_elements
%end

%template sort_large_elements
%set is_right_less $lambda(${inputs}AslArray[AslOrder[AslRight]], AslArray[AslOrder[AslLeft]])
%include sort_by_indices

%template StableSort
%include Sort

%template SortBy
%include values
%set is_right_less AslValues[AslOrder[AslRight]] < AslValues[AslOrder[AslLeft]]
%include sort_by_indices

%template sort_by_indices
// It sorts the indices and then swaps along each cycle, so that no element is copied.
TArray<int> AslOrder;
AslOrder.Reserve(AslCount);
%include each
	AslOrder.Add(AslIndex);
%set items AslOrder
%set item int
%include merge_sort
%include each
{
	int AslAt = AslIndex;
	while (AslOrder[AslAt] != AslIndex)
	{
		int AslNext = AslOrder[AslAt];
		AslArray.Swap(AslAt, AslNext);
		AslOrder[AslAt] = AslAt;
		AslAt = AslNext;
	}
	AslOrder[AslAt] = AslAt;
}

%template merge_sort
// Each pass moves every item once, so no ordering, however bad, can lose one.
TArray<$item> AslMerged = $items;
for (int AslWidth = 1; AslWidth < AslCount; AslWidth *= 2)
{
	for (int AslStart = 0; AslStart + AslWidth < AslCount; AslStart += 2 * AslWidth)
	{
		int AslMiddle = AslStart + AslWidth;
		int AslEnd = AslMiddle + AslWidth;
		if (AslEnd > AslCount)
			AslEnd = AslCount;
		int AslLeft = AslStart;
		int AslRight = AslMiddle;
		for (int AslIndex = AslStart; AslIndex < AslEnd; ++AslIndex)
		{
			if (AslLeft == AslMiddle || (AslRight != AslEnd && $is_right_less))
			{
				AslMerged[AslIndex] = $items[AslRight];
				++AslRight;
			}
			else
			{
				AslMerged[AslIndex] = $items[AslLeft];
				++AslLeft;
			}
		}
	}
	$items = AslMerged;
}
