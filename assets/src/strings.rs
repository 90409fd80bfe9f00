//! Every word that the viewer and the reports show, in English and in Chinese.
//!
//! A scene brings its own words. `{}` stands for a value: see [`crate::Phrase::fill`].
//!
//! The table is for this project's own crates, and is not part of the public API.

#![doc(hidden)]

ai_core::phrases! {
    // The top bar
    SCENE = "Scene", "场景";
    SCENARIO = "Scenario", "关卡";
    SEED = "Seed", "种子";
    SPEED = "Speed", "速度";
    RESTART = "Restart", "重新开始";
    PAUSE = "Pause", "暂停";
    PLAY = "Play", "继续";
    STEP = "One tick", "前进一步";
    STEP_BACK = "One tick back", "后退一步";
    SAVE = "Save", "保存";
    LOAD = "Load", "读取";
    SLOWER = "Slower", "减速";
    FASTER = "Faster", "加速";
    IN_STEP = "IN STEP for {} ticks", "两边一致 · 已 {} 步";
    IN_STEP_ONCE = "IN STEP for 1 tick", "两边一致 · 已 1 步";
    OUT_OF_STEP = "OUT OF STEP since tick {}", "自第 {} 步起不一致";
    OTHER_LANGUAGE = "中文", "English";
    HELP = "Help", "帮助";

    // The two sides
    FSM = "FSM", "状态机";
    BT = "BT", "行为树";
    BT_COMPILED = "BT compiled", "编译行为树";
    ABOUT_FSM = "A statechart, run by ai-fsm", "状态图，由 ai-fsm 运行";
    ABOUT_BT = "A behaviour tree, run by bonsai-bt", "行为树，由 bonsai-bt 运行";
    ABOUT_BT_COMPILED = "The same tree, compiled by ai-bt", "同一棵树，由 ai-bt 编译";
    MIXED = "Characters on different backends", "角色使用不同的后端";
    CHART_OF = "{} as a statechart", "{}的状态图";
    TREE_OF = "{} as a behaviour tree", "{}的行为树";
    THINKS = "thinks {}", "思考 {}";
    ABOUT_THINKING = "What this side's brains and their skills take in one tick, as a mean of ten",
        "这一边的大脑及其技能每一步所用的时间，取十步的平均值";
    FIT = "Fit", "全图";
    STACK = "Stack: {}", "栈：{}";
    STACK_EMPTY = "Stack: empty", "栈：空";
    CLICK_TO_BREAK = "Click: set or clear a breakpoint", "单击：设置或清除断点";
    RIGHT_CLICK_TO_FOLD = "Right click: fold or unfold", "右键：折叠或展开";
    LEFT = "Left", "左";
    RIGHT = "Right", "右";

    // Diagrams
    RUNNING = "running", "运行中";
    SUSPENDED = "suspended", "已挂起";
    SUCCEEDED = "succeeded", "成功";
    FAILED = "failed", "失败";
    HALTED = "halted", "被打断";

    // Why
    WHY = "Why is {} doing that?", "{}为什么这样做？";
    SINCE = ", since tick {}", "，自第 {} 步起";
    YOU_PLAY = "You play {}, whose brain rests.", "你在操作{}，大脑暂停运行。";

    // The inspector
    WAITING = "waiting", "等待中";
    OWN_BACKEND = "Backend of {}", "{}的后端";
    VARIABLES = "Variables", "变量";
    UNSET = "unset", "未设置";
    MORE = "and {} more", "还有 {} 个";
    FACTS = "Facts", "事实";
    TOTALS = "Totals", "统计";
    EVENTS = "Events", "事件";
    FIRST_DIFFERENCE = "First difference, in tick {}", "首次分歧：第 {} 步";
    SAME_CHOICES = "Every side chose alike in that tick, but the worlds differ.",
        "这一步各方的选择相同，但世界不同。";
    PARAMETERS = "Parameters", "参数";
    NO_PARAMETERS = "This scene has none.", "这个场景没有参数。";
    BREAKS = "Breaks", "断点";
    ABOUT_BREAKS = "Click a node, a state or a transition to stop there too.",
        "单击节点、状态或转换，也可以在那里停下。";
    ABOUT_LOG = "Click: go there. Right click: stop when it happens again",
        "单击：跳到那一步。右键：再次发生时停下";
    EVENT_WORDS = "Words in an event, then Enter", "输入事件中的词，再按回车";
    THE_FIRST_DIFFERENCE = "the first difference", "首次分歧";
    GO_THERE = "Go there", "跳到那一步";
    TAKE_OVER = "Play", "操作";
    GIVE_BACK = "Let go", "交还";

    // The timeline
    AT_TICK = "Tick {}", "第 {} 步";
    AN_INPUT = "an input", "输入";
    A_SWAP = "a swap", "更换后端";
    A_RELOAD = "an edited brain", "修改后的大脑";

    // News and files
    NOT_DECIDED = "This brain did not decide that. It took over when that had begun.", "这不是这个大脑的决定，它接手时动作已经开始了。";
    DORMANT = "{} (dormant: no side runs this brain)", "{}（休眠：两边都没有运行这个大脑）";
    UNDO = "Bring back the last game", "找回上一局";
    REDO = "Bring back the game that this one replaced", "回到找回之前的那一局";
    CAN_UNDO = "Ctrl Z brings back the game as it was", "按 Ctrl Z 可以找回原来的那一局";
    BROUGHT_BACK = "The other game is back", "已找回另一局";
    NO_OTHER_GAME = "There is no other game to bring back", "没有可以找回的一局";
    NOT_ABOVE = "“{}” cannot be more than “{}”", "“{}”不能大于“{}”";
    NEEDS_A_NAME = "The file needs a name", "请输入文件名";
    STOPPED_AT = "Stopped at {}", "已停在：{}";
    SEEKING = "Playing again: tick {} of {}", "正在重放：第 {} 步，共 {} 步";
    RELOADED = "Read {} again", "已重新读取 {}";
    BROKEN_FILE = "The game goes on as it was, until this is mended:\n{}", "修正下面的错误之前，游戏照旧运行：\n{}";
    SAVED = "Saved {}", "已保存 {}";
    LOADED = "Opened {}", "已打开 {}";
    ABOUT_SAVE = "The game up to this tick, with its scenario, brains and inputs.",
        "保存到这一步为止的游戏，包括关卡、大脑和输入。";
    ABOUT_LOAD = "A save takes the place of this game.", "存档会取代当前的游戏。";
    DROP_A_SAVE = "Drop a save on this page to open it.", "把存档拖到这个页面上即可打开。";

    // Help
    TITLE = "One world, two kinds of brain", "同一个世界，两种大脑";
    ABOUT = "Both sides play the same world from the same seed. A statechart or a behaviour tree \
        decides for each character, and the diagram under each world shows it thinking. Swap a \
        brain at any moment: the two worlds stay in step.",
        "两边用同一个种子运行同一个世界。每个角色由状态图或行为树做决定，世界下方的图显示它的思考过程。\
        随时可以更换大脑，两个世界依然保持一致。";
    SPACE_KEY = "Space", "空格";
    CLICK = "Click", "单击";
    RIGHT_CLICK = "Right click", "右键";
    WHEEL = "Wheel", "滚轮";
    DRAG = "Drag", "拖动";
    ZOOM = "Zoom a world, a diagram or the timeline", "缩放世界、图或时间轴";
    PAN = "Pan, or scrub the timeline", "平移，或在时间轴上移动";
    SET_BREAKPOINT = "Stop at a node, a state or a transition", "在节点、状态或转换上设置断点";
    FOLD = "Fold or unfold a node or a state", "折叠或展开节点、状态";
    BACK_AND_ON = "One tick back, on", "后退、前进一步";
    FAR_BACK_AND_ON = "50 ticks back, on", "后退、前进 50 步";
    FIRST_AND_LAST = "The first tick, the last", "跳到开头、末尾";
    TO_DIFFERENCE = "Go to the first difference", "跳到首次分歧";
    PLAY_HER = "Play the chosen character yourself, or let go", "亲自操作选中的角色，或交还给大脑";
    PAUSE_OR_PLAY = "Pause or play", "暂停或继续";
    SLOWER_FASTER = "Slower, faster", "减速、加速";
    SWAP = "Swap brains", "更换大脑";
    SWAP_SIDE = "Next backend for the marked side", "把标记的一边换成下一个后端";
    SWAP_ONE = "The same, for the chosen character only", "同上，但只换选中的角色";
    OTHER_SIDE = "Mark the other side", "标记另一边";
    NEXT_CHARACTER = "Choose the next character, or click one", "选择下一个角色，也可以单击角色";
    NEXT_SEED = "Restart with the next seed", "用下一个种子重新开始";
    LANGUAGE = "English or Chinese", "切换中英文";
    QUIT = "Quit", "退出";
    CLOSE = "Close", "关闭";

    // The debugger
    DEBUGGER = "Debugger", "调试器";
    DEBUGGER_TITLE = "One brain of your game", "你的游戏里的一个大脑";
    ABOUT_DEBUGGER = "Choose an agent at the left. The diagram shows where it is in its brain, and the panel at \
        the right says why. Go back on the timeline, or select a node and stop the game when any agent gets there.",
        "在左边选择一个智能体。中间的图显示它运行到大脑的哪里，右边说明原因。\
        可以在时间轴上回看，也可以选中节点，让游戏在任何智能体到达那里时停下。";
    ATTACHED = "Attached to {} · tick {}", "已连接 {} · 第 {} 步";
    GAME_IS_PAUSED = "{} is paused at tick {}", "{} 已暂停在第 {} 步";
    RECORDING_OF = "{} · {} ticks", "{} · 共 {} 步";
    WAITING_FOR_GAME = "Waiting for a game at {}", "正在等待 {} 上的游戏";
    GAME_IS_BUSY = "The game at {} has another debugger", "{} 上的游戏已连接了另一个调试器";
    HOW_TO_ATTACH = "Start a game that calls Recorder::listen, and its agents appear here.",
        "启动一个调用了 Recorder::listen 的游戏，它的智能体就会出现在这里。";
    NOBODY = "There is no agent to show in this tick.", "这一步没有可以显示的智能体。";
    CUT_SHORT = "This recording is whole up to tick {}. The {} bytes after that cannot be read.",
        "这份记录到第 {} 步为止是完整的，之后的 {} 字节无法读取。";
    NOT_LOADED = "Click to read this part of the file", "单击以读取文件的这一部分";
    SEARCH = "Search agents", "搜索智能体";
    DOING_ANYTHING = "Doing anything", "任何行为";
    DOING = "Doing {}", "正在 {}";
    AGENTS_OF = "Agents: {} of {}", "智能体：{} / {}";
    WATCH = "Watch", "记录";
    NOT_WATCHED = "{} was not watched in this tick. The list shows what it was last seen doing.",
        "这一步没有记录{}。列表里是最后一次看到的行为。";
    WATCHED_FROM_NEXT = "{} is watched from its next tick on.", "从下一步起记录{}。";
    CONDITIONS_READ = "Conditions read in this tick", "这一步读取的条件";
    NONE_READ = "None", "无";
    HISTORY = "History", "历史";
    HEAT = "Heat", "热度";
    LIVE = "Live", "实时";
    ABOUT_LIVE = "Where the chosen agent is", "选中的智能体运行到哪里";
    RUNS = "Runs", "次数";
    ABOUT_RUNS = "How often each part began", "各部分开始的次数";
    GAME_TIME = "Time", "时长";
    ABOUT_GAME_TIME = "Game time in each part", "各部分所占的游戏时间";
    CPU_TIME = "CPU", "耗时";
    ABOUT_CPU_TIME = "Processor time of each part itself", "各部分自身的处理器耗时";
    HEAT_OF = "{}, over {} ticks of every watched {}", "{}（共 {} 步，含所有已记录的 {}）";
    NEVER = "never", "从未";
    NEVER_RAN = "never ran", "从未运行";
    TALLY = "runs {} · game time {} · CPU {}", "次数 {} · 时长 {} · 耗时 {}";
    SELECT = "Select a node, a state or a transition", "选中节点、状态或转换";
    CLICK_TO_SELECT = "Click: select", "单击：选中";
    CLICK_TO_SET = "Click to set it in the game", "单击以在游戏里修改";
    BREAKPOINT = "Breakpoint", "断点";
    BREAKPOINTS = "Breakpoints", "断点";
    ABOUT_PLACES = "Click a node, a state or a transition to see its figures and to set a breakpoint.",
        "单击节点、状态或转换，可以查看统计、设置断点。";
    STOP_HERE = "Stop here", "在此停下";
    ONLY_IF = "only if…, then Enter", "输入条件，再按回车";
    STOP_WHEN = "ammo < 3, then Enter", "如 ammo < 3，再按回车";
    ABOUT_STOP_WHEN = "A condition typed here stops the game when it becomes true for any agent of this kind.",
        "这里输入的条件对这一类的任何智能体变为成立时，游戏就会停下。";
    BAD_BREAKPOINT = "Cannot stop at {}: {}", "无法在 {} 停下：{}";
    TOO_MANY = "there can be only {} breakpoints", "最多只能有 {} 个断点";
    NEXT_HIT = "Next hit", "下一次命中";
    NO_HIT = "No breakpoint is hit after tick {}", "第 {} 步之后没有命中任何断点";
    LAST_AND_NEXT_DECISION = "Last, next decision", "上一个、下一个决定";
    UP_AND_DOWN = "Up  Down", "上  下";
    OTHER_AGENT = "Choose another agent", "选择另一个智能体";
    ZOOM_DIAGRAM = "Zoom the diagram or the timeline", "缩放图或时间轴";
    AN_EVENT = "an event", "事件";
    AN_ERROR = "an error", "错误";
    NEEDS_A_NUMBER = "{} holds a number, and “{}” is none", "{} 是数字，而“{}”不是";
    NEEDS_A_TRUTH = "{} is true or false, and “{}” is neither", "{} 只能是 true 或 false，而“{}”不是";
    NEEDS_A_GAME = "No game is attached", "没有连接游戏";
    WILL_BE_SET = "{} is set just before the agent's next tick", "{} 将在智能体的下一步之前修改";
    IS_SET = "{} has been set", "已修改 {}";
    OPEN = "Open", "打开";
    ABOUT_OPEN_RECORDING = "Another recording takes the place of this one.", "另一份记录会取代当前的记录。";
    SAVE_RECORDING = "Save what has come from the game", "保存从游戏收到的记录";
    ABOUT_SAVE_RECORDING = "All that has come from the game, as a recording.", "把从游戏收到的全部内容保存为记录文件。";
    SEND_BRAIN = "Send a brain", "发送大脑";
    ABOUT_SEND_BRAIN = "A tree or a chart for all agents of the chosen one's kind. It is sent again whenever you save it.",
        "给选中智能体的所有同类换上一棵行为树或一张状态图。之后每次保存文件都会再次发送。";
    OPEN_OR_SEND = "Open a recording, or send a brain to the game", "打开记录，或向游戏发送大脑";
    PATCHED = "Every {} runs the edited brain", "所有 {} 已换用修改后的大脑";
    NOT_EDITABLE = "The game accepts no edits for `{}`. It accepts them for: [{}]", "游戏不接受对 `{}` 的修改。可以修改的有：[{}]";

    // The terminal
    IS_PAUSED = "PAUSED", "已暂停";
    TAKES_OVER = "{} takes over", "改由 {} 运行";
    FOLLOW_NEXT = "Follow the next", "跟随下一个";
    TAKE_HER_PLACE = "Play yourself", "亲自操作";
    HAND_BACK = "Hand back", "交还";
    PLAYED_BY_YOU = "played by you", "由你操作";

    // Reports on the command line
    TICKS = "Ticks", "步数";
    BACKEND = "Backend", "后端";
    HASH = "Hash", "哈希";
    SEEDS = "Seeds", "种子";
    INPUTS = "Random inputs", "随机输入";
    SWAPS = "Random swaps", "随机更换";
    ALL_AGREE = "fsm, bt and bt-compiled gave the same world at every tick.",
        "fsm、bt 和 bt-compiled 在每一步都得到相同的世界。";
    THEY_DIFFER = "The backends differ.", "各后端不一致。";
    TICK = "Tick", "步";
    CHARACTER = "Character", "角色";
    SWAPPING = "swapping, now {}", "随机更换，当前为 {}";
}

#[cfg(test)]
mod tests {
    use crate::Lang;

    #[test]
    fn both_languages_have_words_and_take_the_same_values() {
        for phrase in super::ALL {
            let (en, zh) = (phrase.get(Lang::En), phrase.get(Lang::Zh));
            assert!(!en.is_empty() && !zh.is_empty() && en != zh, "{phrase:?}");
            assert_eq!(en.matches("{}").count(), zh.matches("{}").count(), "{phrase:?}");
        }
    }
}
