# Model-written and model-labelled.
threads:
  - title: "Bleed a radiator that is cold at the top"
    answers:
      - "Heating off, let it cool, then a quarter turn on the little square valve. Close it when the hiss becomes a dribble."
      - "Hold a rag underneath, the water is black. Check the boiler gauge afterwards."
      - "That's trapped air. A brass key costs pennies; the cheap alloy ones round off."
      - "I fitted self-venting caps from example.com/ventcaps after doing the bathroom one every week."
    same: ["How do I let air out of a radiator?", "radiator bleeding steps", "My radiator is warm at the bottom but not the upper half.", "Venting a gurgling radiator.", "What's the right way to bleed rads?", "radiator up is cold down is hot what do", "Release trapped air from radiator", "bleed raditor how", "Never bled a radiator before, where do I start?", "Top of radiator not heating up"]
    different: ["Fix a radiator that is cold at the bottom", "Remove a radiator from the wall", "Bleed a radiator with a snapped valve"]
  - title: "Remove a screw with a stripped head"
    answers:
      - "Lay a wide rubber band over it, press hard and turn slowly."
      - "Cut a slot with a rotary tool and use a flat driver."
      - "Left-handed drill bits, example.com/lefthand. Half the time it spins out while you're still drilling."
      - "If any of it stands proud, locking pliers. Got twelve out of my deck like that."
    same: ["How do I get out a stripped screw?", "stripped screw extraction", "My screwdriver just spins because the screw head is chewed up.", "Undoing a rounded-off screw.", "Any trick for a screw with a ruined cross?", "screw head is destroy how take out", "Back out a mangled screw", "remove striped screw", "Screw won't come out, bit has nothing to grip", "Extract a screw with a worn head"]
    different: ["Repair a stripped screw hole", "Hide a screw head", "Remove a nail with no head"]
  - title: "Unblock a slow bathroom sink"
    answers:
      - "Bucket underneath, unscrew the U-bend by hand and empty it. Five minutes."
      - "Cover the overflow with a wet cloth and plunge."
      - "One of those barbed plastic strips (example.com/hairhook). What came out of ours still haunts me."
      - "Lift out the pop-up plug first, it's usually hair wrapped round that. Skip the caustic stuff."
    same: ["How do I clear a clogged basin?", "bathroom sink drains slowly fix", "Water sits in my bathroom sink for ages after I brush my teeth.", "Unclogging a washbasin.", "What gets a sluggish bathroom sink running again?", "water no go down in bathroom sink", "Basin plughole blocked DIY", "unblok bathroom sink", "Bathroom sink backing up, what can I try?", "Shift a blockage in the hand basin"]
    different: ["Unblock a slow toilet", "Replace a bathroom sink", "Fix a slow bathroom tap"]
  - title: "Hang a heavy mirror on plasterboard"
    answers:
      - "Find the studs with a magnet and screw into those. Nothing beats timber."
      - "Metal umbrella anchors with a setting tool. Two of them have held 20 kg in my hall for years."
      - "A French cleat spreads the load and makes levelling easy. See example.com/cleat."
      - "Spring toggles, not the plastic plugs in the box. Scan for cables before you drill."
    same: ["How do I mount a big mirror on drywall?", "heavy mirror hollow wall fixings", "I've a 15 kg mirror and the wall is only plasterboard.", "Putting up a weighty mirror on a stud wall.", "Which anchors hold a large mirror in plasterboard?", "how fix heavy mirror in gypsum wall", "Secure a hefty mirror to sheetrock", "hang mirror plasterbord heavy", "Will drywall take a heavy mirror, and with what?", "Best way of attaching a large mirror to a partition wall"]
    different: ["Hang a heavy mirror on brick", "Hang a heavy mirror on plasterboard without drilling", "Remove a glued mirror from plasterboard"]
  - title: "Stop a door hinge squeaking"
    answers:
      - "Tap the pin up with a nail, smear it with petroleum jelly and drop it back."
      - "A drop of sewing machine oil on each knuckle, then swing it a few times."
      - "Dry PTFE spray doesn't drip on the carpet. I get it from example.com/drylube."
      - "Rubbed a candle on the pins when the baby was born. Three years of silence."
    same: ["How do I fix a creaky door?", "squeaky hinge remedy", "The bedroom door squeals every time it's opened.", "Silencing noisy door hinges.", "What should I put on a squeaking hinge?", "door make noise when open how stop", "Lubricate creaking hinges", "sqeaky door hinge", "Quiet a door that groans on its hinges", "Get rid of hinge squeak"]
    different: ["Stop a door slamming", "Stop a floorboard squeaking", "Stop a door hinge sagging"]
  - title: "Remove old silicone from around a bath"
    answers:
      - "Score along both edges with a sharp blade and pull it away as one strip."
      - "Use a plastic scraper on acrylic. The gel from example.com/sealoff softens whatever's left."
      - "White spirit and a non-scratch pad for the film, then wipe with alcohol."
      - "Took me a whole afternoon. Warming it with a hairdryer made it peel far better."
    same: ["How do I strip bathtub caulk?", "get old bath sealant off", "The silicone round my bath is shot and has to come out.", "Scraping away old tub sealant.", "What takes cured silicone off a bath edge?", "how take out old silicon of bathtub", "Bath mastic removal", "remove sillicone bath", "Easiest way to lift the old seal between bath and tiles?", "Clear off existing silicone before resealing the tub"]
    different: ["Apply new silicone around a bath", "Remove old grout from around a bath", "Whiten old silicone around a bath"]
  - title: "Fill small nail holes in a wall"
    answers:
      - "Lightweight filler on a fingertip, wipe flush with a damp sponge, dab of paint."
      - "Push the raised rim in with a screwdriver handle first, then skim over with an old bank card."
      - "Overfill a little because it shrinks, and sand when dry."
      - "The tube with a built-in scraper at example.com/holefix got me my whole deposit back."
    same: ["How do I patch picture hook holes?", "nail hole repair wall", "Moving out and the walls are dotted with tiny nail holes.", "Covering pin holes in plaster.", "What do I use on little holes left by nails in a wall?", "how close small hole of nail in wall", "Spackle nail holes", "fill nail holse wall", "Make nail marks in drywall disappear", "Mend the wall after taking pictures down"]
    different: ["Fill large holes in a wall", "Fill small nail holes in a roof", "Drill small holes in a wall"]
  - title: "Toilet keeps running after flushing"
    answers:
      - "Put food colouring in the tank. If it shows in the bowl, replace the rubber seal at the bottom."
      - "The float is probably set too high. Wind it down until the level is below the overflow."
      - "Ours was just the button sticking. Lid off, clean it, fixed."
      - "A new inlet diaphragm costs next to nothing. Shut the water off first; pictures at example.com/cistern."
    same: ["How do I stop a running toilet?", "toilet constantly trickling into bowl", "My loo never stops refilling.", "Fixing a cistern that won't shut off.", "Why does water keep flowing in my toilet?", "wc water go all time no stop", "Toilet runs nonstop", "toliet keeps running", "There's a steady stream down the pan long after the flush", "Cure a continuously filling toilet tank"]
    different: ["Toilet keeps blocking after flushing", "Toilet won't refill after flushing", "Toilet keeps smelling after flushing"]
  - title: "Drill through tile without cracking it"
    answers:
      - "Masking tape on the spot, a spear-point bit, low speed, and hammer action off."
      - "For porcelain you need a diamond bit kept wet. Start at an angle and straighten up."
      - "Stay away from the edges and push the plug in past the glaze. That's what split mine."
      - "The suction guide at example.com/tileguide stops the wandering and holds water."
    same: ["How do I make a hole in a tile safely?", "drilling ceramic tiles no cracks", "I need to fit a towel rail and I'm scared of breaking the tiles.", "Drilling into a tiled wall.", "What bit and speed for bathroom tile?", "how drill tile and not broke", "Bore porcelain tile cleanly", "dril tile without craking", "Technique for screw holes in wall tiles", "Avoid shattering tile when drilling"]
    different: ["Remove a tile without cracking it", "Cut a tile in half without cracking it", "Repair a tile cracked by drilling"]
  - title: "Strip old wallpaper"
    answers:
      - "Score it, soak with hot water and a squirt of washing-up liquid, wait 15 minutes, scrape."
      - "Hire a steamer, but keep it moving or you'll blow the plaster."
      - "Peel the vinyl face off dry, and the backing wets much more easily."
      - "A garden sprayer and the wide blade from example.com/scraper did our stairs in a day. Wash off the paste after."
    same: ["What's the easiest way to remove wallpaper?", "wallpaper removal tips", "We bought a house covered in 1980s wallpaper and want it gone.", "Getting wallpaper off walls.", "How do I take down stubborn wallpaper?", "how take off paper from wall", "Wallpaper stripping method", "remove walpaper", "My wallpaper only comes off in tiny shreds", "Get papered walls back to bare plaster"]
    different: ["Paint over old wallpaper", "Re-stick old wallpaper", "Strip old paint"]
  - title: "Fix a dripping tap"
    answers:
      - "Isolate it, pop the cap, unscrew the headgear and swap the washer."
      - "Quarter-turn ones have a ceramic cartridge. Take the old one to the shop to match the splines."
      - "If a new washer doesn't cure it the seat is pitted. There's a grinding tool at example.com/reseat."
      - "Put the plug in before taking it apart, says the man who lost the screw. It's nearly always a worn seal."
    same: ["How do I stop a faucet from dripping?", "tap drips when off", "My kitchen tap goes drip, drip all night.", "Repairing a drippy faucet.", "What do I replace when a tap won't shut off fully?", "tap is close but water drop come", "Leaky spout DIY repair", "driping tap fix", "Cure a constant drip from the basin tap", "Tap dribbles however hard I tighten it"]
    different: ["Fix a whistling tap", "Fix a dripping gutter", "Fit an outside tap"]
  - title: "Find a stud in a wall without a detector"
    answers:
      - "Dangle a strong magnet on a thread and it'll cling to the board screws."
      - "Knock along until it sounds dull, then confirm with a fine pin."
      - "Shine a torch sideways to see the filled dimples. They're typically 400 or 600 mm apart."
      - "I look for nail marks in the skirting and plumb up from them. Diagram at example.com/framing."
    same: ["How can I locate studs with no stud finder?", "find wall studs by hand", "I want to screw into timber but don't own a stud detector.", "Locating studs without gadgets.", "Any trick to tell where the studs are?", "how know where is wood behind wall without machine", "Low-tech stud finding", "find studs withuot finder", "Work out stud positions using household items", "Where are the uprights behind my drywall? No scanner"]
    different: ["Find a cable in a wall without a detector", "Remove a stud from a wall", "Find a leak in a wall without a detector"]
  - title: "Clean dried paint out of a brush"
    answers:
      - "Simmer some vinegar, take it off the heat, soak for half an hour and comb through."
      - "Water-based softens in meths. Oil-based needs a proper restorer overnight, like example.com/revive."
      - "Hang it in the jar so the bristles don't bend, then soap and a wire comb."
      - "Rescued a rock-hard one with two days in warm fabric softener. Only worth it for good ones."
    same: ["How do I rescue a hardened paintbrush?", "stiff paint brush restore", "I forgot to wash my brush and now it's solid.", "Softening brushes caked in dry paint.", "Can a dried-out paintbrush be saved?", "brush is hard from old paint how clean", "Revive crusty decorating brushes", "dryed paint on brush", "What dissolves set paint in bristles?", "Make a paint-clogged brush usable again"]
    different: ["Clean dried paint out of a carpet", "Get brush marks out of dried paint", "Clean dried glue out of a brush"]
  - title: "Top up the pressure on a Hearthwell boiler"
    answers:
      - "Open both taps on the braided hose underneath until the needle reads 1.3, then shut them."
      - "Do it cold and slowly. Newer models have a single blue lever at the back left."
      - "Page 14 of the manual, example.com/hearthwell. Press reset after filling if the code stays."
      - "I use the filling loop about once a year. If it's weekly, you've a leak and need an engineer."
    same: ["How do I repressurise my Hearthwell?", "hearthwell low pressure refill", "The gauge on my Hearthwell boiler has dropped to 0.4.", "Adding water to a Hearthwell combi.", "How do I use the Hearthwell filling loop?", "hearthwell pressure is down how put up", "Raise Hearthwell boiler bar reading", "hearthwell presure top up", "Get my Hearthwell's needle back into the green", "Increase system pressure on a Hearthwell"]
    different: ["Lower the pressure on a Hearthwell boiler", "Turn up the temperature on a Hearthwell boiler", "Replace the pressure gauge on a Hearthwell boiler"]
  - title: "Get white water rings off a wooden table"
    answers:
      - "Hairdryer on low, kept moving, for ten minutes. It's moisture trapped in the finish."
      - "Mayonnaise overnight. I laughed too, and then it worked."
      - "A warm iron over a cotton cloth, no steam, a few seconds at a time."
      - "Rub along the grain with the cream from example.com/ringaway, then wax."
    same: ["How do I remove cup marks from wood?", "white ring stain wood table", "Someone left a wet glass on my oak table and there's a pale circle.", "Lifting cloudy water marks from furniture.", "What fixes white mug rings on varnished wood?", "white circle from glass on wood table how clean", "Milky watermark on tabletop", "remove watter rings wood", "Erase drink rings from a coffee table", "No coaster, now a whitish ring on the wood. Help?"]
    different: ["Get black water rings off a wooden table", "Get white water rings off a marble table", "Get white paint off a wooden table"]
  - title: "Get a broken key out of a lock"
    answers:
      - "Slide a fretsaw blade alongside with the teeth pointing back, twist and pull."
      - "Squirt in some lubricant and make sure the barrel is upright, then fine tweezers. No glue, ever."
      - "Extractor hooks cost very little at example.com/keyhook and beat a call-out fee."
      - "I pinched mine between two tiny screwdrivers and walked it out. Keep both halves for the cutter."
    same: ["My key snapped in the door, how do I remove it?", "snapped key extraction", "Half of my house key is stuck inside the lock.", "Pulling a key fragment from a cylinder.", "How can I fish out a broken-off key?", "key is broke inside lock how take", "Key sheared off in keyhole", "brokn key in lock", "Retrieve the end of a key from my front door lock", "Remove snapped key myself"]
    different: ["Get a broken key copied", "Get glue out of a lock", "Get a broken lock out of a door"]
  - title: "Remove black mould from a bathroom ceiling"
    answers:
      - "One part bleach to four of water, sponge on, leave and rinse. Goggles and an open window."
      - "Use a fungicidal wash such as example.com/mouldwash, and don't brush it dry."
      - "White vinegar left for an hour shifted ours. Never combine it with bleach."
      - "I put the cleaner on a flat mop to avoid drips. Run the fan longer afterwards or it'll be back."
    same: ["How do I clean mold off the ceiling above my shower?", "bathroom ceiling mildew removal", "Black spots are spreading over my bathroom ceiling.", "Killing ceiling mould in a bathroom.", "What gets rid of mould overhead in the shower room?", "black fungus on top of bathroom how clean", "Treat a mouldy bathroom ceiling", "remove mold bathrom ceiling", "Best thing for wiping mildew from a painted bathroom ceiling?", "Shift dark mould patches over the bath"]
    different: ["Remove black paint from a bathroom ceiling", "Remove black mould from a mattress", "Test black mould on a bathroom ceiling"]
  - title: "Change the bit on a Torvik drill"
    answers:
      - "Hold the rear collar and twist the front sleeve anticlockwise. New one in, tighten until it clicks."
      - "Take the battery off first. The spindle locks itself, so one hand on the sleeve is enough."
      - "Corded ones use a key, clipped to the cable. Nip up all three holes."
      - "Make sure it's centred in the jaws, mine wobbled for a week. Short clip at example.com/torvik-chuck."
    same: ["How do I swap bits on my Torvik?", "torvik drill bit replace", "First drill, a Torvik, and I can't see how the bit goes in.", "Fitting a different bit in a Torvik chuck.", "How does the Torvik chuck open?", "how put other bit in torvik drill", "Torvik insert new drill bit", "chnage bit torvik", "Take one bit out of a Torvik and put in another", "Switch from drill bit to screwdriver bit on Torvik"]
    different: ["Change the chuck on a Torvik drill", "Change the speed on a Torvik drill", "Sharpen the bit on a Torvik drill"]
  - title: "Stop draughts under a front door"
    answers:
      - "Screw a brush strip along the bottom. Cut it to length with a hacksaw."
      - "A threshold with a rubber seal is tidier and keeps rain out too."
      - "For an uneven floor get the drop-down type, example.com/dropseal."
      - "Renting, so I stuffed an old trouser leg with rice. The hall is three degrees warmer."
    same: ["How do I seal the gap below my front door?", "door bottom draft excluder options", "Cold air pours in beneath the front door.", "Draught-proofing the base of an outside door.", "What blocks wind coming under a door?", "cold wind enter under door how close", "Weatherstrip bottom of entry door", "stop draugt under door", "There's a chilly gap between my door and the step", "Keep the breeze from getting in under the main door"]
    different: ["Stop draughts around a sash window", "Stop a front door scraping underneath", "Stop draughts through a front door letterbox"]
  - title: "Straighten a crooked kitchen cabinet door"
    answers:
      - "Each hinge has screws for sideways and depth. Half a turn on the front one, close it, look, repeat."
      - "For height, slacken the mounting plates, slide it and retighten."
      - "Use a hand screwdriver. There's a good diagram of which does what at example.com/hinges."
      - "Lived with it for four years and it took two minutes. Tighten the fixing screws first, they'd just worked loose."
    same: ["How do I align my cupboard doors?", "adjust cabinet hinges uneven door", "One kitchen door hangs lower than its neighbour.", "Levelling wonky kitchen unit doors.", "Which screw do I turn to square up a cabinet door?", "kitchen cupboard door is not straight how regulate", "Cabinet door misaligned fix", "crookd cabinet door", "Even out the gaps between kitchen doors", "My cupboard door sits at an angle"]
    different: ["Paint a kitchen cabinet door", "Straighten a warped kitchen worktop", "Reverse a kitchen cabinet door"]
