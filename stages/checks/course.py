"""The course's checks, in the order in which they are played and listed."""

# isort: off
import walking
import falling
import standing
import jumping
import borders
import skeletons
import patrol
import touching

__all__ = ["walking", "falling", "standing", "jumping", "borders", "skeletons", "patrol", "touching"]
