import "./controls.js";
import "./forms.js";
import "./map.js";
import "./plan.js";
import "./pulse.js";
import "./replay.js";
