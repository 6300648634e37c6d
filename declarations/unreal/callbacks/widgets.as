// Widgets

delegate void FFieldValueChangedDynamicDelegate(UObject Object, FFieldNotificationId Field);
delegate UWidget FCustomWidgetNavigationDelegate(EUINavigation Navigation);
event void FOnVisibilityChangedEvent(ESlateVisibility InVisibility);
delegate void FWidgetAnimationDynamicEvent();
delegate void FOnInputAction();
delegate void FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary();
event void FWidgetAnimationResult();
event void FOnHoveredWidgetChanged(UWidgetComponent WidgetComponent, UWidgetComponent PreviousWidgetComponent);
event void FOnDragDropMulticast(UDragDropOperation Operation);
delegate FEventReply FOnPointerEvent__Widget(FGeometry MyGeometry, const FPointerEvent&in MouseEvent);

class UWidget : UObject
{
    void AddFieldValueChangedDelegate(FFieldNotificationId FieldId,
        FFieldValueChangedDynamicDelegate Delegate = FFieldValueChangedDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void RemoveFieldValueChangedDelegate(FFieldNotificationId FieldId,
        FFieldValueChangedDynamicDelegate Delegate = FFieldValueChangedDynamicDelegate());
    // A widget keeps one callback for each direction, so the next call need not replace this one.
    void SetNavigationRuleCustom(EUINavigation Direction,
        FCustomWidgetNavigationDelegate InCustomDelegate = FCustomWidgetNavigationDelegate());
    void SetNavigationRuleCustomBoundary(EUINavigation Direction,
        FCustomWidgetNavigationDelegate InCustomDelegate = FCustomWidgetNavigationDelegate());
}

class UUserWidget : UWidget
{
    FOnVisibilityChangedEvent OnVisibilityChanged;

    void BindToAnimationEvent(UWidgetAnimation Animation, FWidgetAnimationDynamicEvent Delegate,
        EWidgetAnimationEvent AnimationEvent, FName UserTag = NAME_None);
    void BindToAnimationFinished(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    void BindToAnimationStarted(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    void ListenForInputAction(FName ActionName, EInputEvent EventType, bool bConsume,
        FOnInputAction Callback = FOnInputAction());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void UnbindFromAnimationFinished(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void UnbindFromAnimationStarted(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
}

namespace Widget
{
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetWindowTitleBarOnCloseClickedDelegate(
        FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary Delegate =
            FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary());
}

class UWidgetAnimationPlayCallbackProxy : UObject { FWidgetAnimationResult Finished; }
class UWidgetInteractionComponent : USceneComponent { FOnHoveredWidgetChanged OnHoveredWidgetChanged; }
class UDragDropOperation : UObject { FOnDragDropMulticast OnDragCancelled, OnDragged, OnDrop; }

class UBorder : UContentWidget
{
    FOnPointerEvent__Widget OnMouseButtonDownEvent, OnMouseButtonUpEvent, OnMouseDoubleClickEvent, OnMouseMoveEvent;
}

class UImage : UWidget { FOnPointerEvent__Widget OnMouseButtonDownEvent; }
class UTextBlock : UWidget {}
class UProgressBar : UWidget {}

namespace WidgetBlueprint
{
    UUserWidget CreateWidget(TSubclassOf<UUserWidget> WidgetType, APlayerController OwningPlayer);
}

// Buttons and sliders

event void FOnButtonClickedEvent();
event void FOnButtonHoverEvent();
event void FOnButtonPressedEvent();
event void FOnButtonReleasedEvent();
event void FOnCheckBoxComponentStateChanged(bool bIsChecked);
event void FOnControllerCaptureBeginEvent();
event void FOnControllerCaptureEndEvent();
event void FOnMouseCaptureBeginEvent();
event void FOnMouseCaptureEndEvent();
event void FOnFloatValueChangedEvent(float32 Value);
event void FOnSpinBoxBeginSliderMovement__SpinBox();
event void FOnSpinBoxValueChangedEvent__SpinBox(float32 InValue);
event void FOnSpinBoxValueCommittedEvent__SpinBox(float32 InValue, ETextCommit CommitMethod);
event void FOnIsSelectingKeyChanged__InputKeySelector();
event void FOnKeySelected__InputKeySelector(FInputChord SelectedKey);

class UButton : UContentWidget
{
    FOnButtonClickedEvent OnClicked;
    FOnButtonHoverEvent OnHovered, OnUnhovered;
    FOnButtonPressedEvent OnPressed;
    FOnButtonReleasedEvent OnReleased;
}

class UCheckBox : UContentWidget { FOnCheckBoxComponentStateChanged OnCheckStateChanged; }

class USlider : UWidget
{
    FOnControllerCaptureBeginEvent OnControllerCaptureBegin;
    FOnControllerCaptureEndEvent OnControllerCaptureEnd;
    FOnMouseCaptureBeginEvent OnMouseCaptureBegin;
    FOnMouseCaptureEndEvent OnMouseCaptureEnd;
    FOnFloatValueChangedEvent OnValueChanged;
}

class USpinBox : UWidget
{
    FOnSpinBoxBeginSliderMovement__SpinBox OnBeginSliderMovement;
    FOnSpinBoxValueChangedEvent__SpinBox OnEndSliderMovement, OnValueChanged;
    FOnSpinBoxValueCommittedEvent__SpinBox OnValueCommitted;
}

class UInputKeySelector : UWidget
{
    FOnIsSelectingKeyChanged__InputKeySelector OnIsSelectingKeyChanged;
    FOnKeySelected__InputKeySelector OnKeySelected;
}

class URadialSlider : UWidget
{
    FOnControllerCaptureBeginEvent OnControllerCaptureBegin;
    FOnControllerCaptureEndEvent OnControllerCaptureEnd;
    FOnMouseCaptureBeginEvent OnMouseCaptureBegin;
    FOnMouseCaptureEndEvent OnMouseCaptureEnd;
    FOnFloatValueChangedEvent OnValueChanged;
}

// Text boxes

event void FOnEditableTextChangedEvent__EditableText(const FText&in Text);
event void FOnEditableTextCommittedEvent__EditableText(const FText&in Text, ETextCommit CommitMethod);
event void FOnEditableTextBoxChangedEvent__EditableTextBox(const FText&in Text);
event void FOnEditableTextBoxCommittedEvent__EditableTextBox(const FText&in Text, ETextCommit CommitMethod);
event void FOnMultiLineEditableTextChangedEvent__MultiLineEditableText(const FText&in Text);
event void FOnMultiLineEditableTextCommittedEvent__MultiLineEditableText(const FText&in Text, ETextCommit CommitMethod);
event void FOnMultiLineEditableTextBoxChangedEvent__MultiLineEditableTextBox(const FText&in Text);
event void FOnMultiLineEditableTextBoxCommittedEvent__MultiLineEditableTextBox(const FText&in Text,
    ETextCommit CommitMethod);

class UEditableText : UWidget
{
    FOnEditableTextChangedEvent__EditableText OnTextChanged;
    FOnEditableTextCommittedEvent__EditableText OnTextCommitted;
}

class UEditableTextBox : UWidget
{
    FOnEditableTextBoxChangedEvent__EditableTextBox OnTextChanged;
    FOnEditableTextBoxCommittedEvent__EditableTextBox OnTextCommitted;
}

class UMultiLineEditableText : UWidget
{
    FOnMultiLineEditableTextChangedEvent__MultiLineEditableText OnTextChanged;
    FOnMultiLineEditableTextCommittedEvent__MultiLineEditableText OnTextCommitted;
}

class UMultiLineEditableTextBox : UWidget
{
    FOnMultiLineEditableTextBoxChangedEvent__MultiLineEditableTextBox OnTextChanged;
    FOnMultiLineEditableTextBoxCommittedEvent__MultiLineEditableTextBox OnTextCommitted;
}

// Menus and lists

delegate UWidget FGenerateWidgetForString__Widget(FString Item);
event void FOnOpeningEvent__ComboBoxString();
event void FOnSelectionChangedEvent__ComboBoxString(FString SelectedItem, ESelectInfo SelectionType);
delegate UWidget FGenerateWidgetEvent__ComboBoxKey(FName Item);
event void FOnOpeningEvent__ComboBoxKey();
event void FOnSelectionChangedEvent__ComboBoxKey(FName SelectedItem, ESelectInfo SelectionType);
delegate UWidget FGetWidget__Widget();
delegate UUserWidget FGetUserWidget__MenuAnchor();
event void FOnMenuOpenChangedEvent(bool bIsOpen);
event void FOnExpandableAreaExpansionChanged(UExpandableArea Area, bool bIsExpanded);
event void FOnUserScrolledEvent(float32 CurrentOffset);
event void FOnScrollBarVisibilityChangedEvent(ESlateVisibility NewVisibility);
event void FOnListEntryGeneratedDynamic(UUserWidget Widget);
event void FOnListEntryReleasedDynamic(UUserWidget Widget);
event void FOnListEntryInitializedDynamic(UObject Item, UUserWidget Widget);
event void FSimpleListItemEventDynamic(UObject Item);
event void FOnItemIsHoveredChangedDynamic(UObject Item, bool bIsHovered);
event void FOnListItemScrolledIntoViewDynamic(UObject Item, UUserWidget Widget);
event void FOnListItemSelectionChangedDynamic(UObject Item, bool bIsSelected);
event void FOnListViewScrolledDynamic(float32 ItemOffset, float32 DistanceRemaining);
delegate void FOnGetItemChildrenDynamic(UObject Item, TArray<UObject>& Children);
event void FOnItemExpansionChangedDynamic(UObject Item, bool bIsExpanded);

class UComboBoxString : UWidget
{
    FGenerateWidgetForString__Widget OnGenerateWidgetEvent;
    FOnOpeningEvent__ComboBoxString OnOpening;
    FOnSelectionChangedEvent__ComboBoxString OnSelectionChanged;
}

class UComboBoxKey : UWidget
{
    FGenerateWidgetEvent__ComboBoxKey OnGenerateContentWidget, OnGenerateItemWidget;
    FOnOpeningEvent__ComboBoxKey OnOpening;
    FOnSelectionChangedEvent__ComboBoxKey OnSelectionChanged;
}

class UMenuAnchor : UContentWidget
{
    FGetWidget__Widget OnGetMenuContentEvent;
    FGetUserWidget__MenuAnchor OnGetUserMenuContentEvent;
    FOnMenuOpenChangedEvent OnMenuOpenChanged;
}

class UExpandableArea : UWidget { FOnExpandableAreaExpansionChanged OnExpansionChanged; }

class UScrollBox : UPanelWidget
{
    FOnUserScrolledEvent OnUserScrolled;
    FOnScrollBarVisibilityChangedEvent OnScrollBarVisibilityChanged;
}

class UListViewBase : UWidget
{
    FOnListEntryGeneratedDynamic BP_OnEntryGenerated;
    FOnListEntryReleasedDynamic BP_OnEntryReleased;
}

class UListView : UListViewBase
{
    FOnListEntryInitializedDynamic BP_OnEntryInitialized;
    FSimpleListItemEventDynamic BP_OnItemClicked, BP_OnItemDoubleClicked;
    FOnItemIsHoveredChangedDynamic BP_OnItemIsHoveredChanged;
    FOnListItemScrolledIntoViewDynamic BP_OnItemScrolledIntoView;
    FOnListItemSelectionChangedDynamic BP_OnItemSelectionChanged;
    FOnListViewScrolledDynamic BP_OnListViewScrolled;
}

class UTileView : UListView {}

class UTreeView : UListView
{
    FOnGetItemChildrenDynamic BP_OnGetItemChildren;
    FOnItemExpansionChangedDynamic BP_OnItemExpansionChanged;
}

// Lists of objects, and the types of property bindings

delegate UWidget FGenerateWidgetForObject__Widget(UObject Item);
delegate bool FGetBool__Widget();
delegate ECheckBoxState FGetCheckBoxState__Widget();
delegate float32 FGetFloat__Widget();
delegate int FGetInt32__Widget();
delegate FLinearColor FGetLinearColor__Widget();
delegate EMouseCursor FGetMouseCursor__Widget();
delegate FSlateBrush FGetSlateBrush__Widget();
delegate FSlateColor FGetSlateColor__Widget();
delegate ESlateVisibility FGetSlateVisibility__Widget();
delegate FText FGetText__Widget();
delegate FEventReply FOnReply__Widget();
event void FOnConstructEvent();
event void FOnWidgetAnimationPlaybackStatusChanged();
event void FWidgetAnimationDynamicEvents();
delegate FText FGetText__SlateAccessibleWidgetData();

class UComboBox : UWidget { FGenerateWidgetForObject__Widget OnGenerateWidgetEvent; }
