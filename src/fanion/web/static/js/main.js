import "./awake.js";
import "./controls.js";
import "./editor.js";
import "./forms.js";
import "./map.js";
import "./plan.js";
import "./pulse.js";
import "./replay.js";
