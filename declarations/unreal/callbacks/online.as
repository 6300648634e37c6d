// Purchases

event void FInAppPurchaseResult2(EInAppPurchaseStatus PurchaseStatus,
    const TArray<FInAppPurchaseReceiptInfo2>&in Receipts);
event void FOnlineProxyInAppCheckoutResult(EInAppPurchaseStatus PurchaseStatus,
    const FInAppPurchaseReceiptInfo2&in Receipt);
event void FInAppPurchaseQuery2Result(const TArray<FOnlineProxyStoreOffer>&in Offers);
event void FOnlineProxyInAppReceiptsResult(EInAppPurchaseStatus PurchaseStatus,
    const TArray<FInAppPurchaseReceiptInfo2>&in Receipts);
event void FInAppPurchaseRestoreResult2(EInAppPurchaseStatus PurchaseStatus,
    const TArray<FInAppPurchaseRestoreInfo2>&in RestoredPurchases);

class UInAppPurchaseCallbackProxy2 : UObject { FInAppPurchaseResult2 OnFailure, OnSuccess; }
class UInAppPurchaseCheckoutCallbackProxy : UObject { FOnlineProxyInAppCheckoutResult OnFailure, OnSuccess; }
class UInAppPurchaseQueryCallbackProxy2 : UObject { FInAppPurchaseQuery2Result OnFailure, OnSuccess; }
class UInAppPurchaseReceiptsCallbackProxy : UObject { FOnlineProxyInAppReceiptsResult OnFailure, OnSuccess; }
class UInAppPurchaseRestoreCallbackProxy2 : UObject { FInAppPurchaseRestoreResult2 OnFailure, OnSuccess; }

// Accounts, achievements and leaderboards

event void FAchievementWriteDelegate(FName AchievementName, float32 Progress, int UserTag);
event void FOnlineConnectionResult(int ErrorCode);
event void FOnlineTurnBasedMatchResult(FString MatchID);
event void FOnLeaderboardFlushed(FName SessionName);
event void FLeaderboardQueryResult(int LeaderboardValue);
event void FOnlineLogoutResult(APlayerController PlayerController);
event void FOnlineShowLoginUIResult(APlayerController PlayerController);
delegate void FOnUserClickedBanner();
delegate void FOnUserClosedAdvertisement();

class UAchievementWriteCallbackProxy : UObject { FAchievementWriteDelegate OnFailure, OnSuccess; }
class UConnectionCallbackProxy : UObject { FOnlineConnectionResult OnFailure, OnSuccess; }
class UFindTurnBasedMatchCallbackProxy : UObject { FOnlineTurnBasedMatchResult OnFailure, OnSuccess; }
class ULeaderboardFlushCallbackProxy : UObject { FOnLeaderboardFlushed OnFailure, OnSuccess; }
class ULeaderboardQueryCallbackProxy : UObject { FLeaderboardQueryResult OnFailure, OnSuccess; }
class ULogoutCallbackProxy : UObject { FOnlineLogoutResult OnFailure, OnSuccess; }
class UShowLoginUICallbackProxy : UObject { FOnlineShowLoginUIResult OnFailure, OnSuccess; }
