# Model-written and model-labelled.
threads:
  - title: "Take a screenshot on the Corvo 8"
    answers:
      - "Power and volume down together, a quick press. Hold too long and you get the shutdown menu."
      - "Swipe down with three fingers. You may need to enable it under Gestures."
      - "My side key is broken so I added the Capture tile to the pull-down panel."
      - "Open recent apps and there's a button under the preview. They end up in Gallery > Captures."
    same: ["How do I capture the screen on a Corvo 8?", "corvo 8 screenshot buttons", "I want to save a picture of what's on my Corvo's display.", "Screenshotting on Corvo.", "What's the key combo for a screen grab on Corvo 8?", "how make photo of screen corvo", "Corvo print screen", "screnshot corvo 8", "Just switched to a Corvo and can't work out screenshots", "Snap an image of my Corvo screen"]
    different: ["Take a scrolling screenshot on the Corvo 8", "Disable screenshots on the Corvo 8", "Take a screen recording on the Corvo 8"]
  - title: "Show battery percentage in the Lumio status bar"
    answers:
      - "Settings > Power > Level indicator > Beside icon."
      - "They moved it in the last update. It's now under Display > Top bar."
      - "On the older ones there's no switch, but the Juice widget from example.com/juice puts a number up there."
      - "Long-press the battery tile and flip the first toggle. First thing I do on a new handset."
    same: ["How do I see battery percent at the top on Lumio?", "lumio battery % display", "My Lumio only has a battery icon and I want the number.", "Enabling the charge percentage on a Lumio.", "Can Lumio always display how many percent are left?", "lumio how see number of battery up", "Numeric battery level Lumio", "batery percentage lumio turn on", "Put the remaining charge figure next to the Lumio clock", "Where's the Lumio setting for battery percentage?"]
    different: ["Hide battery percentage in the Lumio status bar", "Wrong battery percentage in the Lumio status bar", "Show network speed in the Lumio status bar"]
  - title: "Move contacts from my old phone to a new Corvo"
    answers:
      - "Sync them to your account on the old one, sign in on the new, wait two minutes."
      - "Export a .vcf, send it to yourself and tap it. Works between any brands."
      - "The Hopover app (example.com/hopover) does it over a cable along with everything else."
      - "Did my dad's by Bluetooth, select all and share. Avoid the SIM method, it cuts off long names."
    same: ["How do I transfer my phone book to my new Corvo?", "corvo import contacts old phone", "Just bought a Corvo and all my numbers are on the previous handset.", "Copying contacts over to a Corvo.", "Easiest way to get my address book onto a Corvo?", "how pass numbers from old mobile in corvo", "Migrate contacts to Corvo", "tranfer contacts new corvo", "Bring saved phone numbers across to Corvo", "Can I load my old phone's contacts on the Corvo?"]
    different: ["Move messages from my old phone to a new Corvo", "Merge duplicate contacts on a new Corvo", "Move contacts from my dead phone to a new Corvo"]
  - title: "Block a phone number on Lumio"
    answers:
      - "In the call log, hold the entry and choose Bar caller. It covers texts too."
      - "Dialler > three dots > Barred list > plus, then type it in."
      - "They go straight to voicemail, which is the network's doing. Otherwise the barred list is solid."
      - "I use Hushcall from example.com/hushcall. One tap after hanging up and the double glazing man was gone."
    same: ["How do I stop a certain person calling my Lumio?", "lumio blacklist number", "The same number rings my Lumio five times a day and I want it to end.", "Blocking a caller on Lumio.", "Can a Lumio reject one number permanently?", "lumio how this number no can call me", "Add someone to Lumio blocklist", "blok number lumio", "Ban a contact from phoning me on Lumio", "Where's call blocking for a specific number on Lumio?"]
    different: ["Unblock a phone number on Lumio", "Hide my phone number on Lumio", "Find my phone number on Lumio"]
  - title: "Share my Corvo's mobile data with a laptop"
    answers:
      - "Settings > Connections > Portable access point. Set a password and join it like any Wi-Fi."
      - "Plug in a USB cable and choose Network from the notification. Steadier, and it charges too."
      - "There's a tile in the pull-down with two rings. Pick 2.4 GHz if an older computer can't see it."
      - "Worked that way for a month after moving. Turn on the access point, but mark it as metered or updates eat your allowance."
    same: ["How do I turn my Corvo into a hotspot?", "corvo tethering", "No Wi-Fi here and my laptop needs internet from the Corvo.", "Using a Corvo as a modem.", "Can my computer go online through my Corvo?", "how give internet from corvo to notebook", "Corvo personal hotspot setup", "corvo hotpsot for laptop", "Tether a PC to Corvo 4G", "Get my laptop onto the Corvo's data connection"]
    different: ["Share my Corvo's screen with a laptop", "Share my laptop's internet with a Corvo", "Check my Corvo's mobile data usage"]
  - title: "Turn off keyboard vibration on Lumio"
    answers:
      - "Hold the comma, tap the cog, Feedback, and untick Pulse on keypress."
      - "Settings > Sound > Touch response. Slide it to zero."
      - "There are two switches, one in the system and one in the typing app. I had to do both."
      - "Install PlainKeys (example.com/plainkeys). It's still and silent out of the box."
    same: ["How do I stop my Lumio buzzing when I type?", "lumio disable keyboard haptics", "Every letter I press makes the Lumio vibrate and it's annoying.", "Removing typing vibration on a Lumio.", "Can Lumio keys not vibrate?", "lumio shake when i write, how to off", "Lumio haptic feedback off typing", "keybord vibration lumio stop", "No more buzz on key taps, Lumio", "Deactivate vibrate on keypress for Lumio"]
    different: ["Turn off call vibration on Lumio", "Turn off keyboard suggestions on Lumio", "Keyboard vibration not working on Lumio"]
  - title: "Factory reset a Corvo before selling it"
    answers:
      - "Remove your account first, then Settings > System > Erase everything. Otherwise the buyer is locked out."
      - "Storage is encrypted, so a single pass of the built-in erase is plenty. Take out the SIM and memory card."
      - "There's a checklist at example.com/resale: back up, sign out, erase, stop at the welcome screen."
      - "Power plus volume up at boot gives a wipe option as well, but do sign out beforehand. I forgot and had an angry buyer."
    same: ["How do I wipe my Corvo to sell it?", "corvo erase all data resale", "I'm giving my Corvo away and want nothing of mine left on it.", "Restoring a Corvo to factory settings for a new owner.", "What's the right way to clear a Corvo for trade-in?", "corvo delete all like new for sell", "Corvo full reset before sale", "factroy reset corvo", "Return my Corvo to out-of-box state", "Blank a Corvo so someone else can have it"]
    different: ["Undo a factory reset on a Corvo", "Network unlock a Corvo before selling it", "Factory reset a Corvo after selling it"]
  - title: "Use my own song as a Lumio ringtone"
    answers:
      - "Drop the file in the Ringtones folder and it appears in the list under Sound."
      - "Settings > Sound > Incoming call > plus sign > From storage."
      - "Trim it to the chorus with Snipper (example.com/snipper), which sets it for you too."
      - "Streaming downloads won't work. With a real MP3, open it in the player and tap Use as."
    same: ["How do I set an MP3 as ringtone on Lumio?", "lumio custom ringtone", "I'd like my Lumio to play a favourite track when someone calls.", "Adding personal ringtones to a Lumio.", "Can a music file be my Lumio's ring?", "lumio put my music for call sound", "Lumio ringtone from own audio", "custom rigntone lumio", "Make a downloaded tune the Lumio ringer", "Change Lumio ringtone to a song I have"]
    different: ["Use my own song as a Lumio alarm", "Use my own video as a Lumio ringtone", "Delete my own song from Lumio ringtones"]
  - title: "Make the text bigger on a Corvo"
    answers:
      - "Settings > Display > Type size, and drag the slider to the right."
      - "Accessibility has three further steps beyond the normal maximum, plus bold."
      - "I put my gran's in Simple mode. Huge letters everywhere and she loves it."
      - "Raise Screen zoom too, since some apps ignore the type slider."
    same: ["How do I increase the font size on Corvo?", "corvo larger text", "I can't read the tiny writing on my Corvo.", "Enlarging letters on a Corvo phone.", "Is there a big print setting on the Corvo?", "corvo letters too small how make big", "Corvo font scale up", "biger font corvo", "My mother needs larger words on her Corvo", "Bump up Corvo's system text size"]
    different: ["Make the keyboard bigger on a Corvo", "Make the text tone louder on a Corvo", "Change the text colour on a Corvo"]
  - title: "Find a lost Lumio phone"
    answers:
      - "Sign in at example.com/locate from any browser. You get a map and can make it ring even on silent."
      - "If the battery's dead it shows the last known position. Lock it with a message while you're there."
      - "Mine was in a taxi. Watched it go round town on the Locate page and rang it until the driver answered."
      - "Anyone in your family group can see it from their Locate app."
    same: ["How can I track my missing Lumio?", "lumio locate device", "I left my Lumio somewhere and have no idea where.", "Locating a misplaced Lumio.", "Can I see my Lumio on a map from a computer?", "i lose my lumio how to know where is", "Lumio GPS trace lost handset", "find my lumoi", "Lumio's gone missing, any way to pinpoint it?", "Track down a mislaid Lumio mobile"]
    different: ["Return a lost Lumio phone I found", "Find lost photos on a Lumio phone", "Stop someone tracking my Lumio phone"]
  - title: "Free up storage on a Corvo"
    answers:
      - "Settings > Storage > Tidy up. Start with app caches and the Downloads folder."
      - "Chat app media is the usual culprit. I found 14 GB of forwarded videos."
      - "Back your photos up, remove the local copies, and remember to empty the gallery bin."
      - "SpaceMap at example.com/spacemap draws what's taking the room. Skip the so-called boosters."
    same: ["My Corvo is full, how do I make space?", "corvo storage full", "I keep getting low storage warnings on the Corvo.", "Clearing space on a Corvo phone.", "What can I delete to get room on my Corvo?", "corvo no have more space what do", "Reclaim GBs on Corvo", "free up storgae corvo", "Corvo says insufficient space for anything", "Clean out a Corvo's internal storage"]
    different: ["Encrypt storage on a Corvo", "Free up RAM on a Corvo", "Buy cloud storage for a Corvo"]
  - title: "Schedule Do Not Disturb at night on Lumio"
    answers:
      - "Settings > Sound > Quiet hours > Add rule, then pick start and end. Alarms still ring."
      - "The Clock app has a Bedtime tab that does this and dims the screen."
      - "Hold the moon tile to reach the timetable. I let starred contacts through for emergencies."
      - "Routinely (example.com/routinely) if you want it tied to the charger as well as the hour."
    same: ["How do I make my Lumio go silent automatically overnight?", "lumio DND schedule", "Notifications on my Lumio wake me up and I forget to mute it each evening.", "Setting nightly quiet time on a Lumio.", "Can Lumio mute itself from 11 to 7?", "lumio no sound in night automatic how", "Lumio timed do not disturb", "shedule dnd lumio", "Have Do Not Disturb come on at bedtime on Lumio", "Recurring silent period for sleep, Lumio"]
    different: ["Schedule a restart at night on Lumio", "Stop Do Not Disturb turning on at night on Lumio", "Schedule dark mode at night on Lumio"]
  - title: "Hide message previews on the Corvo lock screen"
    answers:
      - "Settings > Alerts > When locked > Conceal content. You still see which app it was."
      - "You can do it per app: hold a notification, tap the cog, mark it Sensitive."
      - "Choose Reveal after face match, so only you get to read them."
      - "Spoiled a surprise party that way. It's under Alerts, and needs a PIN set or the option isn't there."
    same: ["How do I stop texts being readable when my Corvo is locked?", "corvo lock screen notification privacy", "Anyone who glances at my locked Corvo can read my messages.", "Concealing notification text on a locked Corvo.", "Can Corvo show that I have a message without the contents?", "corvo people see my sms on lock, how hide", "Corvo no previews until unlocked", "hide mesage preview corvo", "Keep chat content off the Corvo lockscreen", "Make Corvo lock screen alerts private"]
    different: ["Hide the clock on the Corvo lock screen", "Reply to messages on the Corvo lock screen", "Hide link previews in Corvo messages"]
  - title: "Pair Bluetooth earbuds with a Lumio"
    answers:
      - "Hold the button on the case until it blinks, then Settings > Devices > Add new."
      - "Open the lid next to the handset and a card should slide up. Tap Connect."
      - "Mine kept latching on to the tablet. Switch that off first and they show up in the list."
      - "Nearby scanning must be allowed or the search finds nothing. Steps with pictures at example.com/pairing."
    same: ["How do I connect wireless earphones to my Lumio?", "lumio bluetooth pairing earbuds", "Got new buds and don't know how to link them to the Lumio.", "Setting up Bluetooth headphones on Lumio.", "Where do I add a BT headset on a Lumio?", "how put earphone without cable with lumio", "Lumio sync earbuds first time", "pair bluetoth buds lumio", "Hook up wireless buds to a Lumio phone", "Get my Lumio to recognise new earbuds"]
    different: ["Unpair Bluetooth earbuds from a Lumio", "Pair two sets of Bluetooth earbuds at once with a Lumio", "Charge Bluetooth earbuds with a Lumio"]
  - title: "Stop apps updating automatically on a Corvo"
    answers:
      - "In the store, tap your picture > Preferences > Keep apps current > Never."
      - "The maker's own store has a separate switch, so do both."
      - "I set it to Ask first after my bus app was ruined overnight. Remember to do the banking ones by hand."
      - "Marking your Wi-Fi as metered holds them all back too, if you can't find the setting."
    same: ["How do I disable auto-update for apps on Corvo?", "corvo manual app updates only", "My Corvo installs new app versions without asking.", "Turning off automatic app updates on Corvo.", "Can I choose myself when Corvo apps get updated?", "corvo apps update alone i dont want", "Corvo store autoupdate off", "stop auto updtae apps corvo", "Prevent background app upgrades on a Corvo", "Keep my Corvo apps on their current versions"]
    different: ["Stop apps starting automatically on a Corvo", "Stop the system updating automatically on a Corvo", "Apps not updating automatically on a Corvo"]
  - title: "Recover deleted photos on a Lumio"
    answers:
      - "Gallery > Albums > Bin. They stay there for 30 days."
      - "Look in your cloud backup on the web, which has a separate trash."
      - "Past the bin there's no way, as storage is encrypted. Don't pay for miracle apps. Ask whoever you sent them to."
      - "My toddler wiped a whole holiday. Select all in the Bin album, Put back, done."
    same: ["Can I get back pictures I erased on my Lumio?", "lumio undelete photos", "I accidentally removed some pics from my Lumio gallery.", "Restoring deleted images on Lumio.", "Where do deleted photos go on a Lumio?", "lumio i delete foto by mistake how return", "Lumio recently deleted pictures", "recvoer photos lumio", "Retrieve trashed shots on Lumio", "Undo a photo deletion on my Lumio"]
    different: ["Recover deleted texts on a Lumio", "Permanently erase deleted photos on a Lumio", "Recover deleted notes on a Lumio"]
  - title: "Scan a QR code with a Corvo"
    answers:
      - "Just point the camera at it and tap the bubble. No need to take the picture."
      - "If nothing pops up, enable Read codes in the camera's settings."
      - "There's a tile for it in the pull-down panel. Quicker in restaurants."
      - "Hold it further away than you'd think. On old models use TinyScan, example.com/tinyscan, which has no ads."
    same: ["How do I read QR codes on my Corvo?", "corvo qr scanner", "The cafe menu is a QR code and I've only got my Corvo.", "Scanning QR on a Corvo phone.", "Does Corvo have a built-in QR reader?", "how open square code with corvo", "Corvo camera QR how to", "scan qr cdoe corvo", "Open a link from a printed QR using Corvo", "What do I use on Corvo for QR codes?"]
    different: ["Create a QR code with a Corvo", "Scan a document with a Corvo", "Scan a QR code from a screenshot on a Corvo"]
  - title: "Keep the Lumio screen on for longer"
    answers:
      - "Settings > Display > Sleep after. Goes up to 30 minutes."
      - "Power saver forces it back to 30 seconds, so switch that off as well."
      - "Turn on Attentive mode and it stays lit while you're looking."
      - "I use the Espresso tile from example.com/espresso when following recipes with floury hands."
    same: ["How do I increase screen timeout on Lumio?", "lumio auto lock time longer", "My Lumio goes dark while I'm still reading.", "Extending display time on a Lumio.", "Can I delay the Lumio going to sleep?", "lumio screen off too fast how change", "Lumio stay awake more minutes", "screen timout lumio", "Stop the Lumio display switching off so soon", "Lengthen the idle time before Lumio blanks"]
    different: ["Keep the Lumio screen off during calls", "Keep the Lumio ringing for longer", "Lumio screen won't turn off"]
  - title: "Limit charging to 80% on a Corvo"
    answers:
      - "Settings > Battery > Longevity > Cap. It arrived with version 12."
      - "Don't confuse it with Adaptive, which only delays the last bit. You want Cap, just below."
      - "Older models can't, but ChargeBell (example.com/chargebell) beeps so you can unplug."
      - "Had Longevity on for two years. It fills right up once a month to calibrate, which is normal."
    same: ["How do I stop my Corvo charging past 80 percent?", "corvo charge limit", "I leave my Corvo plugged in overnight and don't want it to reach 100.", "Capping the battery charge on a Corvo.", "Can Corvo cut off charging at eighty?", "corvo charge only until 80 how", "Corvo max charge level setting", "limit chraging corvo", "Set a charging ceiling on Corvo to spare the battery", "Make a Corvo hold at 80%"]
    different: ["Corvo won't charge past 80%", "Limit volume to 80% on a Corvo", "Speed up charging to 80% on a Corvo"]
  - title: "Set up an eSIM on a Lumio"
    answers:
      - "Get on Wi-Fi, then Settings > Network > SIMs > Download a plan, and scan the code from your carrier."
      - "If the code is on the same handset, choose Enter manually and paste the activation string."
      - "Most carriers' apps install it in a tap. Supported models are listed at example.com/esim."
      - "Did it at the airport in three minutes from the SIMs page. Needed a restart before I got signal."
    same: ["How do I activate an eSIM on my Lumio?", "lumio add esim", "My carrier sent an eSIM code and I don't know where it goes on the Lumio.", "Installing a digital SIM on Lumio.", "Where do I load an eSIM profile in Lumio?", "how put esim in lumio", "Lumio e-sim activation steps", "instal esim lumio", "Get an embedded SIM working on a Lumio", "Configure new eSIM plan, Lumio phone"]
    different: ["Delete an eSIM on a Lumio", "Set up a SIM PIN on a Lumio", "Move an eSIM off a Lumio"]
