//! The words that are understood. Each stands for all of its spellings, which `|` separates.

use std::sync::LazyLock;

use super::tokens::Phrases;

/// Words that hold a sentence together, and do not change its value.
pub const GRAMMAR: &str = "a the there it is are be has have with of on in for to at by so that \
    board tour tours total number";
/// Words for how a value was come by. With a denial they tell of a failure, as in `no result`.
pub const REPORT: &str = "i my found program answer result";
/// Words that cannot end a statement.
pub const LINKS: &str = ", and or but except excluding plus minus than to = ≠ ≥ ≤ < > ∪ ∩ \\";
pub const DENIALS: &str = "no not none never impossible false";

#[rustfmt::skip]
pub static WORDS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&[
    ("", "i think|i believe|i think that|i believe that|i conclude that|it turns out that|it turns out|indeed|in fact|definitely|certainly|absolutely|clearly|obviously|exactly|precisely|such|at all|different|distinct|unique|complete|full|successfully|final|overall|grand|unfortunately|sadly|qed|✓|✅"),
    ("is not", "isn't|isnt"), ("are not", "aren't|arent"), ("can not", "cannot|can't|cant"),
    ("does not", "doesn't|doesnt"), ("do not", "don't|dont"), ("did not", "didn't|didnt"),
    ("could not", "couldn't|couldnt"), ("there is", "there's|theres"), ("it is", "it's|its|that's"),
    ("i have", "i've"), ("here is", "here's"), ("a", "an"), ("it", "this|they|them|these"), ("is", "was"), ("are", "were"),
    ("yes", "yeah|yep|yup"), ("no", "nope|nah"), ("false", "incorrect|untrue"), ("exist", "exists"),
    ("so", "therefore|thus|hence|consequently|in conclusion|which means|this means|that means|∴"),
    ("because", "since|due to|owing to|cause|cos|bc|see|as shown|by parity"),
    ("board", "boards|chessboard|chess board|grid|this board|that board"),
    ("tour", "path|cycle|circuit|loop|route|way|solution|hamiltonian path"),
    ("tours", "paths|cycles|circuits|loops|routes|ways|solutions|hamiltonian paths|possibilities|tour ( s )|solution ( s )"),
    ("total", "altogether|in all|all together|count|counter"), ("number of", "no . of|no of|# of|num|nr . of"),
    ("i", "we"), ("my", "our"), ("answer", "answers|ans"), ("result", "results|output"),
    ("found", "find|finds|get|gets|got|counted|counts|computed|calculated|printed|prints|returned|returns|outputs|outputted|reported|reports|says|said|gave|gave me|gives me|produced|obtained|enumerated|generated|shows|showed|came to|comes to|comes out as|make it|ran|running|wrote|used|using|finished|finished with|according to"),
    ("program", "programme|code|script|solver|search|algorithm|computer|python|java|c + +|backtracking|brute force|brute - force|exhaustive|dfs|depth - first|depth first|recursion|recursive|by hand"),
    ("seconds", "second|secs|sec|s|ms|milliseconds|minutes|minute|mins|min|hours|hour|nodes|calls|backtracks|iterations"),
    ("time", "took|takes|taken|it took|which took|elapsed|runtime"), ("about", "around|~|≈"),
    ("puzzle", "question|problem|homework|exercise|week|quiz|sheet|task|assignment|page"),
    // What the value is about.
    ("closed", "re - entrant|reentrant|not open"), ("open", "not closed|isn't closed|non - closed|unclosed"),
    ("closed tour", "hamiltonian cycle"), ("closed tours", "hamiltonian cycles"),
    ("open-or-closed", "open or closed|closed or open|open and closed|closed and open|closed or not"),
    ("directed", "counting both directions|in both directions|counting direction|with direction|oriented|if direction matters|counting reversals|counting each direction separately"),
    ("undirected", "ignoring direction|ignoring directions|up to reversal|up to direction|not counting direction|not counting reversals|without direction|unoriented|non - directed|if direction doesn't matter"),
    ("inequivalent", "up to symmetry|up to rotation and reflection|up to rotations and reflections|ignoring symmetry|ignoring rotations and reflections|not counting rotations and reflections|geometrically distinct|essentially different"),
    ("from", "start|starts|starting|begin|begins|beginning|started"), ("end", "ends|ending|finishing"),
    ("centre", "center|middle"), ("square", "cell|position"), ("squares", "cells|positions"),
    ("torus", "toroidal"), ("cylinder", "cylindrical"), ("symmetric", "symmetrical"),
    // What weakens a value, takes it back or limits it.
    ("maybe", "perhaps|probably|possibly|presumably|likely|might|roughly|approximately|approx|ish|or so|or more tours|give or take|guess|guessed|guessing|estimate|unsure|uncertain|not sure|not certain|not really|not 100|hopefully|could be wrong|may be wrong|so far|thousand|million|billion"),
    ("unanswered", "no idea|no clue|don't know|dont know|do not know|dunno|idk|give up|gave up|giving up|not done|not finished|not yet|not attempted|didn't finish|did not finish|unfinished|i can't do|i cannot do|i couldn't do|ran out of time|no time|timed out|timeout|time limit|interrupted|keyboardinterrupt|traceback|crashed|todo|skipped it|n / a"),
    ("retracted", "kidding|joking|scratch that|ignore that|ignore this|never mind|that's wrong|that is wrong|this is wrong|which is wrong|it's wrong|it is wrong|i was wrong|changed my mind|take that back"),
    ("actually", "wait|edit|update|correction|sorry|oops|i mean|i meant|rather|instead|make that|should be|typo|on reflection|on second thought|on second thoughts"),
    ("suppose", "assume|assuming|supposing|provided|imagine|unless|whether|would|as long as"),
    ("each", "per|apiece"), ("also", "too|as well"), ("as well as", "as well as"), ("but", "however|although|though"),
    ("hello", "hi|hey|dear|greetings"),
]));
