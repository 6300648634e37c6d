// The body of each algorithm, under the algorithm's name.
//
// The container is `AslItems`, and `$lambda(${inputs}Element)` calls the lambda. No loop is a range-for, as the editor
// forbids `Swap` during one, and as the engine misreads one that shares its line.
//
// Two rules hold for those that change the array:
// - The lambda may throw. So whenever it is called, the array has each of its elements exactly once.
// - The lambda may read the array or an alias of an element, if `may_see_moves`. No element then moves before the last call.
//
// If `may_resize`, the lambda may add or remove elements, which must throw. In the editor an iterator sees to that, before
// any memory is freed. Other builds do not watch iterators, so the size is checked too, before any result or any move.

%template algorithm
int AslCount = AslItems.Num();
%if container == array
%set next AslItems[AslIndex]
%include $algorithm
%else
%set next AslAt.Proceed()
%include $algorithm
%end

%template lock
%if may_resize
auto AslLock = AslItems.Iterator();
%end

%template check_size
%if may_resize
if (AslItems.Num() != AslCount)
	::Throw("The lambda of $algorithm has added or removed elements of its $container.");
%end

%template guarded
// The lock of `$calls` ends with this block, so that elements can be moved afterwards.
%if may_resize
{
	%include $calls
}
%include check_size
%else
%include $calls
%end

%template each_index
for (int AslIndex = 0; AslIndex < AslCount; ++AslIndex)

%template each
// A loop that calls the lambda. In a set or a map, each pass must evaluate `$next` exactly once.
%if container == array
%include lock
%include each_index
%elif may_resize
for (auto AslAt = AslItems.Iterator(); AslAt.CanProceed && AslItems.Num() == AslCount;)
%else
for (auto AslAt = AslItems.Iterator(); AslAt.CanProceed;)
%end

%template each_match
// Adds what the lambda holds for to `AslFound`: an element of a set, and of a map the key and perhaps the value.
%include each
{
	%if container == map
	if ($lambda(${inputs}$next))
	{
		%include check_size
		AslFound.Add($entry);
	}
	%else
	%if has_small_elements
	$element AslItem = $next;
	%else
	const $element& AslItem = $next;
	%end
	if ($lambda(${inputs}AslItem))
	{
		%include check_size
		AslFound.Add(AslItem);
	}
	%end
}

%template give_element
%include check_size
%if gives_optional
$result AslFound;
AslFound.Set(AslItems[AslIndex]);
return AslFound;
%else
return AslItems[AslIndex];
%end

%template give_nothing
%if gives_optional
return $result();
%else
return nullptr;
%end

%template ContainsByPredicate
%include each
	if ($lambda(${inputs}$next))
	{
		%include check_size
		return true;
	}
%include check_size
return false;

%template AnyOf
%include ContainsByPredicate

%template NoneOf
%include each
	if ($lambda(${inputs}$next))
	{
		%include check_size
		return false;
	}
%include check_size
return true;

%template ForEach
%include each
	$lambda(${inputs}$next);
%include check_size

%template AllOf
%include each
	if (!$lambda(${inputs}$next))
	{
		%include check_size
		return false;
	}
%include check_size
return true;

%template CountIf
int AslFound = 0;
%include each
	if ($lambda(${inputs}$next))
		++AslFound;
%include check_size
return AslFound;

%template IndexOfByPredicate
%include each
	if ($lambda(${inputs}AslItems[AslIndex]))
	{
		%include check_size
		return AslIndex;
	}
%include check_size
return -1;

%template FindLastByPredicate
%include lock
for (int AslIndex = AslCount - 1; AslIndex >= 0; --AslIndex)
	if ($lambda(${inputs}AslItems[AslIndex]))
	{
		%include check_size
		return AslIndex;
	}
%include check_size
return -1;

%template FindByPredicate
%include each
	if ($lambda(${inputs}AslItems[AslIndex]))
	{
		%include give_element
	}
%include check_size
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
%include lock
int AslIndex = 0;
$key AslBest = $lambda(${inputs}AslItems[0]);
for (int AslNext = 1; AslNext < AslCount; ++AslNext)
{
	$key AslKey = $lambda(${inputs}AslItems[AslNext]);
	if ($is_better)
	{
		AslBest = AslKey;
		AslIndex = AslNext;
	}
}
%include give_element

%template FilterByPredicate
$result AslFound;
%if container == array
%include each
	if ($lambda(${inputs}AslItems[AslIndex]))
		AslFound.Add(AslItems[AslIndex]);
%else
%set entry AslAt.Key, AslAt.Value
%include each_match
%end
%include check_size
return AslFound;

%template Transform
%include values
return AslValues;

%template values
// What the lambda gives for each element.
TArray<$key> AslValues;
%set calls fill_values
%include guarded

%template fill_values
%if fills_by_index
AslValues.SetNum(AslCount);
%include each
	AslValues[AslIndex] = $lambda(${inputs}AslItems[AslIndex]);
%else
AslValues.Reserve(AslCount);
%include each
	AslValues.Add($lambda(${inputs}$next));
%end

%template RemoveAll
%if container == array
%include remove_in_order
%else
// The engine throws if a set or a map changes during a loop over it.
TArray<$lookup_key> AslFound;
%set entry AslAt.Key
%include each_match
%include check_size
for (int AslIndex = 0, AslGone = AslFound.Num(); AslIndex < AslGone; ++AslIndex)
	AslItems.Remove(AslFound[AslIndex]);
return AslFound.Num();
%end

%template remove_in_order
%if may_see_moves
%include values
%end
int AslKept = 0;
%include each_index
{
	%if may_see_moves
	if (AslValues[AslIndex])
	%else
	if ($lambda(${inputs}AslItems[AslIndex]))
	%end
		continue;
	%if can_overwrite
	AslItems[AslKept] = AslItems[AslIndex];
	%else
	if (AslKept != AslIndex)
		AslItems.Swap(AslKept, AslIndex);
	%end
	++AslKept;
}
AslItems.SetNum(AslKept);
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
	if ($lambda(${inputs}AslItems[AslIndex]))
	%end
	{
		--AslKept;
		AslItems.Swap(AslIndex, AslKept);
		%if may_see_moves
		AslValues[AslIndex] = AslValues[AslKept];
		%end
	}
	else
		++AslIndex;
}
AslItems.SetNum(AslKept);
return AslCount - AslKept;

%template Sort
%if may_see_moves
%include sort_large_elements
%elif has_small_elements
%set items AslItems
%set item $element
%set is_right_less $lambda(${inputs}AslItems[AslRight], AslItems[AslLeft])
%include merge_sort
%else
%include sort_large_elements
%end

%template sort_large_elements
%set is_right_less $lambda(${inputs}AslItems[AslOrder[AslRight]], AslItems[AslOrder[AslLeft]])
%include sort_by_indices

%template StableSort
%include Sort

%template SortBy
%include values
%set is_right_less AslValues[AslOrder[AslRight]] < AslValues[AslOrder[AslLeft]]
%include sort_by_indices

%template KeySort
%set compared AslKeys
%include sort_map

%template ValueSort
%set compared AslValues
%include sort_map

%template sort_map
// A map that has lost no entry keeps the order of adding, and an assignment copies that order.
TArray<$lookup_key> AslKeys;
%if compared == AslValues
TArray<$element> AslValues;
%end
for (auto AslAt = AslItems.Iterator(); AslAt.CanProceed;)
{
	AslKeys.Add(AslAt.Proceed().Key);
	%if compared == AslValues
	AslValues.Add(AslAt.Value);
	%end
}
%set is_right_less $lambda(${inputs}$compared[AslOrder[AslRight]], $compared[AslOrder[AslLeft]])
%include sorted_indices
$container_type AslSorted;
%include each_index
	AslSorted.Add(AslKeys[AslOrder[AslIndex]], AslItems[AslKeys[AslOrder[AslIndex]]]);
AslItems = AslSorted;

%template sorted_indices
TArray<int> AslOrder;
AslOrder.Reserve(AslCount);
%include each_index
	AslOrder.Add(AslIndex);
%set items AslOrder
%set item int
%set calls merge_sort
%include guarded

%template sort_by_indices
// It sorts the indices and then swaps along each cycle, so that no element is copied.
%include sorted_indices
%include each_index
{
	int AslAt = AslIndex;
	while (AslOrder[AslAt] != AslIndex)
	{
		int AslNext = AslOrder[AslAt];
		AslItems.Swap(AslAt, AslNext);
		AslOrder[AslAt] = AslAt;
		AslAt = AslNext;
	}
	AslOrder[AslAt] = AslAt;
}

%template merge_sort
// Each pass moves every item once, so no ordering, however bad, can lose one.
%include lock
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
