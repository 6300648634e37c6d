class AFader : AActor
{
    FStudioTimeline Timeline;

    void Fade(UClock Clock)
    {
        Timeline.BindUpdate([bLate = Clock.IsLate()](auto Alpha) { Show(Alpha, bLate); });
    }
}
