// What scripts read most from widgets. Their events are in ../callbacks.

class UWidget : UObject
{
    UPanelSlot Slot;

    UPanelWidget GetParent() const property;
    APlayerController GetOwningPlayer() const property;
    ULocalPlayer GetOwningLocalPlayer() const property;
    UGameInstance GetGameInstance() const property;
    ESlateVisibility GetVisibility() const property;
    float32 GetRenderOpacity() const property;
    bool GetIsEnabled() const property;
    bool IsVisible() const;
}

class UUserWidget : UWidget
{
    APawn GetOwningPlayerPawn() const property;
    APlayerCameraManager GetOwningPlayerCameraManager() const property;
    bool IsAnimationPlaying(const UWidgetAnimation InAnimation) const;
    UWidget GetRootWidget() const property;
}

class UImage : UWidget { UMaterialInstanceDynamic GetDynamicMaterial() property; }
class UTextBlock : UWidget { FText GetText() const property; }
class UEditableText : UWidget { FText GetText() const property; }
class UEditableTextBox : UWidget { FText GetText() const property; }
class USlider : UWidget { float32 GetValue() const property; }
class UCheckBox : UContentWidget { bool IsChecked() const; }
class UListViewBase : UWidget { const TArray<UUserWidget>& GetDisplayedEntryWidgets() const property; }
class UListView : UListViewBase { UObject GetSelectedItem() const property; }

class UPanelWidget : UWidget
{
    TArray<UWidget> GetAllChildren() const property;
    int GetChildrenCount() const property;
    UWidget GetChildAt(int Index) const;
    UPanelSlot AddChild(UWidget Content);
}

class UContentWidget : UPanelWidget { UWidget GetContent() const property; }
class USizeBox : UContentWidget {}
class UCanvasPanel : UPanelWidget { UCanvasPanelSlot AddChildToCanvas(UWidget Content); }
class UHorizontalBox : UPanelWidget { UHorizontalBoxSlot AddChildToHorizontalBox(UWidget Content); }
class UVerticalBox : UPanelWidget { UVerticalBoxSlot AddChildToVerticalBox(UWidget Content); }
class UOverlay : UPanelWidget { UOverlaySlot AddChildToOverlay(UWidget Content); }
class UWidgetSwitcher : UPanelWidget { UWidget GetActiveWidget() const property; }
