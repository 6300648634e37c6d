// Chaos

event void FOnChaosBreakingEvents(const TArray<FChaosBreakingEventData>&in BreakingEvents);
event void FOnChaosCollisionEvents(const TArray<FChaosCollisionEventData>&in CollisionEvents);
event void FOnChaosRemovalEvents(const TArray<FChaosRemovalEventData>&in RemovalEvents);
event void FOnChaosTrailingEvents(const TArray<FChaosTrailingEventData>&in TrailingEvents);
event void FBreakEventSignature(const TArray<FChaosBreakEvent>&in BreakEvents);
event void FCollisionEventSignature(const TArray<FCollisionChaosEvent>&in CollisionEvents);
event void FCrumblingEventSignature(const TArray<FChaosCrumblingEvent>&in CrumblingEvents);
event void FRemovalEventSignature(const TArray<FChaosRemovalEvent>&in RemovalEvents);
event void FOnClusterUnionAddedComponent(UPrimitiveComponent Component, const TSet<int>&in BoneIds, bool bIsNew);
event void FOnClusterUnionBoundsChanged(UClusterUnionComponent Component, const FBoxSphereBounds&in Bounds);
event void FOnClusterUnionRemovedComponent(UPrimitiveComponent Component);
event void FOnGeometryCollectionFullyDecayedEvent();
event void FOnGeometryCollectionRootMovedEvent();

class UChaosDestructionListener : USceneComponent
{
    FOnChaosBreakingEvents OnBreakingEvents;
    FOnChaosCollisionEvents OnCollisionEvents;
    FOnChaosRemovalEvents OnRemovalEvents;
    FOnChaosTrailingEvents OnTrailingEvents;
}

class UChaosEventRelay : UObject
{
    FBreakEventSignature OnBreakEvent;
    FCollisionEventSignature OnCollisionEvent;
    FCrumblingEventSignature OnCrumblingEvent;
    FRemovalEventSignature OnRemovalEvent;
}

class UClusterUnionComponent : UPrimitiveComponent
{
    FOnClusterUnionAddedComponent OnComponentAddedEvent;
    FOnClusterUnionBoundsChanged OnComponentBoundsChangedEvent;
    FOnClusterUnionRemovedComponent OnComponentRemovedEvent;
}

// Foliage and generated meshes

event void FOnDynamicMeshModifiedBP(UDynamicMesh Mesh);
event void FInstancePointDamageSignature(int InstanceIndex, float32 Damage, AController InstigatedBy,
    FVector HitLocation, FVector ShotFromDirection, const UDamageType DamageType, AActor DamageCauser);
event void FInstanceRadialDamageSignature(const TArray<int>&in Instances, const TArray<float32>&in Damages,
    AController InstigatedBy, FVector Origin, float32 MaxRadius, const UDamageType DamageType, AActor DamageCauser);
event void FOnMockDataMeshTrackerUpdated__MockDataMeshTrackerComponent(int Index, const TArray<FVector>&in Vertices,
    const TArray<int>&in Triangles, const TArray<FVector>&in Normals, const TArray<float32>&in Confidence);

class UDynamicMesh : UObject { FOnDynamicMeshModifiedBP MeshModifiedBPEvent; }

class UFoliageInstancedStaticMeshComponent : UHierarchicalInstancedStaticMeshComponent
{
    FInstancePointDamageSignature OnInstanceTakePointDamage;
    FInstanceRadialDamageSignature OnInstanceTakeRadialDamage;
}

class UMockDataMeshTrackerComponent : USceneComponent
{
    FOnMockDataMeshTrackerUpdated__MockDataMeshTrackerComponent OnMeshTrackerUpdated;
}
