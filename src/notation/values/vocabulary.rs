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
    ("", "i think|i believe|i think that|i believe that|i conclude that|it turns out that|it turns out|indeed|in fact|definitely|certainly|absolutely|clearly|obviously|exactly|precisely|such|at all|different|distinct|unique|complete|full|successfully|final|overall|grand|unfortunately|sadly|qed|✓|✅|of course|by schwenk's theorem|for example|for instance|e . g .|managed to|the second time|dividing by 2|halving that|\\ boxed|\\ text|\\ (|\\ )|\\ [|\\ ]|\\ ,|process finished with exit code 0|result :|conclusion :|claim :|i say|i would say|i'd say|i proved that|i have proved that|i have shown that|we have shown that|we conclude that|top left|top - left|bottom left|bottom - left|including reflections|👍|🙂|😊|🎉|i'm confident that|i am confident that|i'm sure|i am sure|i'm pretty sure|i am pretty sure|after a few hours|after a while|eventually|finally|by symmetry"),
    ("is not", "isn't|isnt"), ("are not", "aren't|arent"), ("can not", "cannot|can't|cant"),
    ("does not", "doesn't|doesnt"), ("do not", "don't|dont"), ("did not", "didn't|didnt"),
    ("could not", "couldn't|couldnt"), ("there is", "there's|theres"), ("it is", "it's|its|that's"),
    ("have not", "haven't|havent"), ("it is not", "i don't think it's|i don't think it is"), ("no", "i don't think so|obviously not|definitely not|certainly not|unfortunately not|unsat"),
    ("knight you can", "knight can"), ("knight you can not", "knight cannot|knight can't"),
    ("done", "visit every square|visit each square|visit all squares|visit all the squares|cover the board|visit"), ("", "once|exactly once"),
    ("{", "\\ {"), ("}", "\\ }"), ("×", "\\ times"), ("", "corners :"), ("(", "corners (|four corners ("),
    ("i have", "i've"), ("here is", "here's"), ("a", "an"), ("it", "this|they|them|these"), ("is", "was|should be|must be"), ("are", "were"),
    ("yes", "yeah|yep|yup|sure ,"), ("no", "nope|nah|of course not"), ("false", "incorrect|untrue"), ("exist", "exists"),
    ("so", "therefore|thus|hence|consequently|in conclusion|which means|this means|that means|∴"),
    ("because", "since|due to|owing to|cause|cos|bc|see|as shown|by parity|by a colouring argument|by a coloring argument|by a parity argument"),
    ("board", "boards|chessboard|chess board|grid|this board|that board|graph"),
    ("tour", "path|cycle|circuit|loop|route|way|solution|hamiltonian path"),
    ("tours", "paths|cycles|circuits|loops|routes|ways|solutions|hamiltonian paths|possibilities|tour ( s )|solution ( s )"),
    ("total", "altogether|in all|all together|count|counter"), ("number of", "no . of|no of|# of|num|nr . of"),
    ("i", "we"), ("my", "our"), ("answer", "answers|ans"), ("result", "results|output"),
    ("found", "find|finds|get|gets|got|counted|counts|computed|calculated|printed|prints|returned|returns|outputs|outputted|reported|reports|says|said|gave|gave me|gives me|produced|obtained|enumerated|generated|shows|showed|came to|comes to|comes out as|make it|ran|running|wrote|used|using|finished|finished with|according to|worked out|ended up with|came up with|tells me|obtain|yields|came out to|came out as|comes out to|discovered|determined|turned up|lists|listed"),
    ("program", "programme|code|script|solver|search|algorithm|computer|python|java|c + +|backtracking|brute force|brute - force|exhaustive|dfs|depth - first|depth first|recursion|recursive|by hand|wikipedia|oeis|mathworld|a001230|a165134"),
    ("seconds", "second|secs|sec|s|ms|milliseconds|minutes|minute|mins|min|hours|hour|nodes|calls|backtracks|iterations"),
    ("time", "took|takes|taken|it took|which took|elapsed|runtime"), ("about", "around|~|≈"),
    ("puzzle", "question|problem|homework|exercise|week|quiz|sheet|task|assignment|page"),
    // What the value is about.
    ("closed", "re - entrant|reentrant|not open"), ("open", "not closed|isn't closed|non - closed|unclosed|does not close|do not close|none of them closed|none closed|none of which are closed"),
    ("closed tour", "hamiltonian cycle"), ("closed tours", "hamiltonian cycles"),
    ("open-or-closed", "open or closed|closed or open|open and closed|closed and open|closed or not|an open nor a closed"),
    ("directed", "counting both directions|in both directions|counting direction|with direction|oriented|if direction matters|counting reversals|counting each direction separately|if you count both directions|if we count both directions|if direction counts"),
    ("undirected", "ignoring direction|ignoring directions|up to reversal|up to direction|not counting direction|not counting reversals|without direction|unoriented|non - directed|if direction doesn't matter|counting a tour and its reverse as the same|counting a tour and its reverse as one|if we ignore direction|if you ignore direction|regardless of direction|if reversed tours count as the same|if a tour and its reverse are counted once"),
    ("inequivalent", "up to symmetry|up to rotation and reflection|up to rotations and reflections|ignoring symmetry|ignoring rotations and reflections|not counting rotations and reflections|geometrically distinct|essentially different"),
    ("from", "start|starts|starting|begin|begins|beginning|started|if the knight starts|when the knight starts|if it starts|if you start|if we start|when starting"), ("end", "ends|ending|finishing"),
    ("centre", "center|middle"), ("square", "cell|position"), ("squares", "cells|positions"),
    ("torus", "toroidal"), ("cylinder", "cylindrical"), ("symmetric", "symmetrical"),
    // What weakens a value, takes it back or limits it.
    ("maybe", "perhaps|probably|possibly|presumably|likely|might|roughly|approximately|approx|ish|or so|or more tours|give or take|guess|guessed|guessing|estimate|unsure|uncertain|not sure|not certain|not really|not 100|hopefully|could be wrong|may be wrong|so far|thousand|million|billion|lower bound|upper bound|may be more|are more|more than that|early|it depends|50 / 50"),
    ("unanswered", "no idea|no clue|don't know|dont know|do not know|dunno|idk|give up|gave up|giving up|not done|not finished|not yet|not attempted|didn't finish|did not finish|unfinished|i can't do|i cannot do|i couldn't do|ran out of time|no time|timed out|timeout|time limit|interrupted|keyboard interrupt|traceback|crashed|todo|skipped it|n / a|too hard|too difficult|i'm stuck|i am stuck|i got stuck|no luck|undecided|work it out|figure it out|forgot|hard to say|impossible to say"),
    ("retracted", "kidding|joking|scratch that|ignore that|ignore this|never mind|that's wrong|that is wrong|this is wrong|which is wrong|it's wrong|it is wrong|i was wrong|changed my mind|take that back"),
    ("actually", "wait|edit|update|correction|sorry|oops|i mean|i meant|rather|instead|make that|typo|on reflection|on second thought|on second thoughts"),
    ("suppose", "assume|assuming|supposing|provided|imagine|whether|would|as long as|to exist"),
    ("suppose unless", "unless"), ("8x8", "standard board|standard chessboard|normal chessboard|ordinary chessboard"), ("colour", "colours|color|colors|coloured|colored|colouring|coloring"),
    ("each", "per|apiece"), ("also", "too|as well"), ("as well as", "as well as"), ("but", "however|although|though"),
    ("hello", "hi|hey|dear|greetings"),
]));
