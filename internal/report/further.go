package report

// FurtherStep is the reason when the site wants a step that the script lacks, in a browser where no run may explore.
const FurtherStep ReasonCode = "further_step"
