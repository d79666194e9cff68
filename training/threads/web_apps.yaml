# Model-written and model-labelled.
threads:
  - title: "Hide my friends list on Chirple"
    answers:
      - "Profile > Connections > pencil icon > Who can see this > Only me. Takes effect straight away."
      - "Be aware that mutuals will still show up whatever you choose. There is no setting for those."
      - "I did this after a scammer cloned my aunt's page and messaged everyone she knew. It's under the audience settings, third row down."
      - "Run the privacy checkup at example.com/checkup, the second step covers it. Then use View As to confirm."
    same: ["How do I make my Chirple friends list private?", "chirple hide friends", "I don't want people seeing who I'm friends with on Chirple.", "Keeping a Chirple friend list hidden from others.", "Can I stop visitors from viewing my friends on Chirple?", "how to make nobody can see my friends in chirple", "My ex keeps snooping through my Chirple contacts. Any way to conceal the list?", "Chirple friend list visibility only me", "hide freinds list chirple how", "Is there a setting so that my Chirple friends aren't public?"]
    different: ["Export my friends list on Chirple", "Hide my friends' posts on Chirple", "See someone's hidden friends list on Chirple"]
  - title: "Undo a sent email in Postwing"
    answers:
      - "You get a few seconds to hit the link in the black bar at bottom left. Raise the window to 30 under Settings > General."
      - "Once it has left their server it's gone for good. The feature is only a delay, nothing is pulled back."
      - "Press Z straight afterwards if you have keyboard shortcuts on. Has saved my job twice."
      - "I use the HoldFire add-on (example.com/holdfire), which parks everything in the outbox for five minutes."
    same: ["Can I recall a message in Postwing?", "postwing unsend", "I just mailed the wrong person from Postwing, can I take it back?", "Retracting an email after sending with Postwing.", "How to cancel a Postwing mail I already sent", "is possible get back sended email postwing", "Postwing: stop a message right after clicking Send", "undo send postwnig", "Does Postwing let you withdraw sent mail?", "Need to pull back an e-mail sent by mistake in Postwing"]
    different: ["Undo a deleted email in Postwing", "Resend a sent email in Postwing", "Find a sent email in Postwing"]
  - title: "Turn off autoplay on Vidora"
    answers:
      - "There's a little switch in the player bar, left of the captions button. Flip it and the countdown goes away."
      - "It's stored in a cookie, so if you clear those on exit it will come back each day. Sign in and it sticks."
      - "The StayPut extension at example.com/stayput does it permanently, playlists included."
      - "Woke up to four hours of tractor reviews once. Avatar > Playback > untick Continue with next."
    same: ["How do I stop Vidora from playing the next video automatically?", "vidora disable autoplay", "Vidora keeps starting another clip when mine ends and I hate it.", "Preventing auto-advance on Vidora.", "Can Vidora just stop at the end of a video?", "how make vidora not play next video by itself", "Switch off Vidora's up-next thing", "vidora auto play off", "Where's the setting to kill autoplay in Vidora?", "No more automatic next vid on Vidora, how?"]
    different: ["Turn off ads on Vidora", "Autoplay won't start on Vidora", "Turn off autoplay on Vidora for my viewers"]
  - title: "Change my Snapnook username"
    answers:
      - "Edit profile, tap the field with the @ in front, type the new one and save. Once every 14 days."
      - "You keep your followers, but old links will break, so update them anywhere you've posted them."
      - "If the box is greyed out in the app, try the desktop site. That worked for me last month."
      - "Check it's free first by visiting the profile address. Then Account > Identity."
    same: ["How can I get a different handle on Snapnook?", "snapnook rename username", "I picked my Snapnook username at 13 and it's embarrassing now.", "Editing your @name on Snapnook.", "Is it possible to switch Snapnook usernames without a new account?", "want put other user name in snapnook", "Snapnook new handle same account", "chnage snapnook username", "Where do I update my Snapnook user name?", "Can a Snapnook handle be altered after signup?"]
    different: ["Change my Snapnook password", "Forgot my Snapnook username", "Change my Snapnook username twice in one day"]
  - title: "Forward all Postwing mail to another address automatically"
    answers:
      - "Gear > Accounts > Relay, add the destination, then enter the code they send there. Remember to press Save at the bottom."
      - "A filter matching * with the action Send on does the same and lets you keep a copy."
      - "Note that anything marked as spam is not passed along, so look in now and then."
      - "I do it the other way round and have my new provider collect it by POP. Slower but reliable."
    same: ["How do I auto-forward my Postwing inbox?", "postwing automatic forwarding setup", "I've moved providers and want new Postwing messages to land there.", "Redirecting incoming Postwing email elsewhere.", "Can Postwing send everything I receive on to my work account?", "how all my postwing mails go to other email automatic", "Postwing auto fwd", "set up forwading in postwing", "Have each incoming Postwing message passed to a second mailbox", "What's the way to reroute Postwing mail to a different address?"]
    different: ["Stop forwarding Postwing mail to another address", "Forward all old Postwing mail to another address", "Reply to all Postwing mail automatically"]
  - title: "Link to a specific time in a Vidora video"
    answers:
      - "Add ?at=95 to the end of the address, where the number is seconds."
      - "Pause where you want, right-click the picture and choose Copy from here."
      - "The Share box has a Begin at checkbox. On mobile it's missing, so I type the parameter by hand."
      - "In comments just write 1:35 and it turns clickable. Elsewhere, example.com/jumpto will build the address for you."
    same: ["How do I share a Vidora video starting at a certain point?", "vidora timestamp url", "I want my friend to open a Vidora clip right at minute three.", "Making a Vidora link that skips ahead.", "Vidora URL parameter for start time?", "how send vidora video from middle not from begin", "Deep link to a moment on Vidora", "vidora link with timestmap", "Can a Vidora link jump to an exact second?", "Point someone to one particular spot in a Vidora vid"]
    different: ["Link to a specific comment on a Vidora video", "Publish a Vidora video at a specific time", "Remove the time display in a Vidora video"]
  - title: "Permanently delete my Chirple account"
    answers:
      - "Settings > Your data > Close for good. Don't sign in for 30 days afterwards or it is called off."
      - "They bury it. The direct page is example.com/leave. Grab your archive first."
      - "Disconnect any apps that log in through it, since one of mine silently revived the thing."
      - "Make sure you don't pick Take a break, which merely hides you. You want the red button beneath."
    same: ["How do I erase my Chirple profile forever?", "chirple delete account", "I'm done with Chirple and want my account gone entirely.", "Closing a Chirple account for good.", "Where is the option to remove myself from Chirple completely?", "how i can cancel chirple account for always", "Wipe Chirple acct, not just deactivate", "delet my chirple", "Quit Chirple and get rid of the profile", "Steps for terminating a Chirple membership?"]
    different: ["Recover my deleted Chirple account", "Delete my late father's Chirple account", "Permanently delete my Chirple messages"]
  - title: "Show only unread messages in Postwing"
    answers:
      - "Type state:new into the search box. Bookmark the result if you use it often."
      - "Click the funnel above the list and choose the first entry."
      - "I changed Inbox layout to New first, which floats them all to the top. Found one from 2019 that way."
      - "No dedicated folder exists, but a saved search pinned to the sidebar amounts to the same."
    same: ["How can I filter Postwing for unread mail?", "postwing unread filter", "Postwing says I have 12 unread and I can't find them among thousands.", "Listing unopened emails in Postwing.", "Is there a Postwing view of just the mails I haven't read?", "see only not readed mails postwing", "Postwing search operator for unread", "postwing unred only", "Hide already read messages in Postwing", "Get all my unread Postwing email in one place"]
    different: ["Mark messages as unread in Postwing", "Show only starred messages in Postwing", "Hide the unread count in Postwing"]
  - title: "Download all my photos from Snapnook"
    answers:
      - "Account > Your information > Request archive. A link to a zip arrives by mail within two days."
      - "Choose High under media quality before you submit, or you get small copies."
      - "NookSaver (example.com/nooksaver) does it right away and keeps the dates on the files."
      - "Did it for 3,000 pictures. The official archive came in four parts and the link expired after a week, so be quick."
    same: ["How do I back up every picture I've posted on Snapnook?", "snapnook bulk photo export", "I lost my phone and Snapnook has the only copies of my pics. Can I get them all?", "Saving my whole Snapnook gallery to a computer.", "Can I get a zip of my Snapnook images?", "how take all my fotos from snapnook to pc", "Snapnook: grab my entire library at once", "donwload all snapnook pics", "Export my Snapnook photos in one go", "Way to keep a local copy of all my Snapnook uploads?"]
    different: ["Delete all my photos from Snapnook", "Upload all my photos to Snapnook", "Stop people downloading my photos from Snapnook"]
  - title: "Clear my Vidora watch history"
    answers:
      - "Library > Recently viewed > three dots > Remove everything. It syncs to all your devices."
      - "Go to example.com/activity and set the range to All time. Your recommendations will be bland for a while."
      - "On the TV app it's hidden in Settings under Privacy, right at the bottom."
      - "I do this whenever the nephews visit. Same page also has an auto-erase option for every three months."
    same: ["How do I erase what I've watched on Vidora?", "vidora delete viewing history", "I don't want Vidora to list the videos I've seen so far.", "Wiping the watched list on Vidora.", "Can I reset my Vidora history?", "how remove all seen videos in vidora", "Vidora purge watch log", "clear vidora histroy", "Get rid of my past views on Vidora", "Where do you empty Vidora's record of watched clips?"]
    different: ["Restore my Vidora watch history", "Export my Vidora watch history", "Clear my Vidora watch later list"]
  - title: "See the Chirple feed in chronological order"
    answers:
      - "Tap the sparkle at top right and pick Latest. It reverts after a day or so, annoyingly."
      - "Bookmark the home page with ?sort=new on the end."
      - "No permanent setting, but put everyone in a list. Lists are never ranked."
      - "Plainline, from example.com/plainline, forces it on every load in desktop browsers."
    same: ["How do I sort Chirple by newest first?", "chirple chronological timeline", "Chirple shows me three-day-old posts above today's. I want them by time.", "Disabling the Chirple feed algorithm.", "Can I get most recent instead of top posts on Chirple?", "chirple how to see posts in order of date", "Time-ordered Chirple home page", "chirple cronological feed", "Make Chirple display the latest stuff at the top", "Is there an unranked timeline in Chirple?"]
    different: ["See Chirple comments in chronological order", "See the Chirple feed without an account", "See Chirple friends in alphabetical order"]
  - title: "Add a signature in Postwing"
    answers:
      - "Gear > Writing > Sign-off. Create one, then select it as the default for new mail, which everyone forgets."
      - "Design it in a word processor and paste it into the box in settings. Formatting survives."
      - "The phone app has its own separate one under Menu > your address."
      - "I used the free generator at example.com/sigmaker, then pasted the result in the Writing tab."
    same: ["How do I put my name and number at the bottom of every Postwing email?", "postwing signature setup", "My boss wants a standard footer on my Postwing mails.", "Creating an email signature on Postwing.", "Where's the signature option in Postwing?", "how make automatic sign in end of mail postwing", "Postwing set sig", "postwing add signiture", "Can Postwing append my contact details to outgoing messages?", "Configure a closing text block for Postwing"]
    different: ["Remove a signature in Postwing", "Verify a digital signature in Postwing", "Add a contact in Postwing"]
  - title: "Mute someone on Snapnook without unfollowing"
    answers:
      - "Open their page, tap Following, then Quiet. You can choose posts, stories or both. They aren't told."
      - "Long-press their bubble at the top and the option pops up."
      - "Three dots on any of their pictures > See nothing from this person. Half my family is on that list."
      - "Works fine and you remain a follower. Their direct messages still reach you, mind."
    same: ["Can I hide a person's Snapnook posts but keep following them?", "snapnook mute user", "My cousin posts 20 times a day on Snapnook and I can't unfollow without drama.", "Silencing an account on Snapnook discreetly.", "How do I stop seeing a friend's pics on Snapnook and stay a follower?", "snapnook not see posts of one person but still follow", "Snapnook: take somebody out of my feed, no unfollow", "mute somone snapnook", "Quietly ignore a Snapnook account I follow", "Is there a way of muting people in Snapnook?"]
    different: ["Unmute someone on Snapnook", "Tell if someone muted me on Snapnook", "Mute a video on Snapnook"]
  - title: "Loop a single video on Vidora"
    answers:
      - "Right-click on the player and tick Play again. On phones it's behind the cog, under More."
      - "Make a playlist with only that one in it and press the circular arrows."
      - "Paste the address into example.com/roundagain and it runs until you close the tab."
      - "I leave rain sounds going all night with the context menu option. No add-on needed nowadays."
    same: ["How do I put a Vidora video on repeat?", "vidora loop", "I'd like one song on Vidora to play over and over.", "Replaying a Vidora clip automatically.", "Does Vidora have a repeat button?", "how vidora video start again when finish, always", "Endless playback of the same vid, Vidora", "vidora repaet one video", "Make Vidora restart the current video by itself", "Continuous replay in Vidora?"]
    different: ["Report a single video on Vidora", "Loop only part of a video on Vidora", "Reverse a single video on Vidora"]
  - title: "Block a sender in Postwing"
    answers:
      - "Open one of their mails, hit the arrow beside Reply and choose Bar this address. Future ones go to Junk."
      - "Better to make a rule: From equals them, action Discard. Then you never see it at all."
      - "Settings > Safety has the list; it takes up to 500 entries."
      - "You can't make it bounce, but the bin rule got rid of a recruiter who wrote to me daily."
    same: ["How do I stop getting emails from one person in Postwing?", "postwing blacklist address", "Somebody keeps mailing my Postwing and I never want to hear from them.", "Blocking an email address on Postwing.", "Can Postwing ban a particular sender?", "how to not receive mail from this man postwing", "Postwing add to blocklist", "blok sender postwing", "Keep a certain contact's mail out of my Postwing inbox", "Where is block in Postwing?"]
    different: ["Unblock a sender in Postwing", "Block images in Postwing", "Has a recipient blocked me in Postwing?"]
  - title: "Schedule a Chirple post for later"
    answers:
      - "In the composer, click the clock next to the emoji button and choose a date and hour."
      - "Desktop only, sadly. On my phone I open the full site in a browser for it."
      - "We use Queuebird (example.com/queuebird) for our bakery. Ten a month are free."
      - "Built in since last spring. Check your profile's time zone, mine went out at 3 am."
    same: ["Can Chirple publish a post at a set time?", "chirple scheduled posts how to", "I'll be on a plane when my Chirple announcement should go out.", "Queuing Chirple updates in advance.", "How do I write now and post tomorrow on Chirple?", "chirple make post automatic in future hour", "Delayed posting on Chirple", "shedule chirple post", "Put a timer on a Chirple status", "Is timed publishing possible with Chirple?"]
    different: ["Cancel a scheduled Chirple post", "Bookmark a Chirple post for later", "Backdate a Chirple post"]
  - title: "Change the thumbnail of my Vidora upload"
    answers:
      - "Creator desk > Content > Edit > Cover. Pick one of three frames or supply your own image."
      - "Custom pictures need a verified phone number first. Use 1280 by 720, under 2 MB."
      - "Give it an hour after saving. I thought it had failed, but it was only the cache."
      - "The Creator app can do it too: pencil icon, then tap the picture in the corner."
    same: ["How do I set a different preview image for my Vidora video?", "vidora custom thumbnail", "Vidora picked a frame with my eyes shut as the cover.", "Replacing a video's thumbnail on Vidora.", "Can I choose the still that Vidora shows for my clip?", "how put other small picture for my video vidora", "Vidora edit thumb after publishing", "vidora change thumbnial", "Use my own cover art on a Vidora upload", "Swap the poster frame on Vidora"]
    different: ["Change the title of my Vidora upload", "Download the thumbnail of a Vidora upload", "Change the music of my Vidora upload"]
  - title: "Remove a tag of me from someone's Snapnook photo"
    answers:
      - "Tap the picture, tap your name, then Take me off. The owner gets no alert."
      - "Profile > Pictures of you > Select lets you do lots at once."
      - "The image itself stays up, it just stops pointing at you. I turned on manual approval afterwards."
      - "On the website it's under the three dots, labelled Options for mentions."
    same: ["How do I untag myself on Snapnook?", "snapnook untag me", "A friend tagged me in an awful Snapnook pic and I want my name off it.", "Detagging yourself from Snapnook pictures.", "Can I delete a Snapnook tag another person put on me?", "my name is in photo of other people snapnook how to take out", "Snapnook get out of tagged photo", "untag myslef snapnook", "Unlink my profile from a picture I was tagged in on Snapnook", "Don't want to be tagged in this Snapnook post"]
    different: ["Add a tag of me to someone's Snapnook photo", "Remove a location tag from my Snapnook photo", "Restore a tag of me on someone's Snapnook photo"]
  - title: "Set an out-of-office reply in Postwing"
    answers:
      - "Gear > General, scroll to Away notice, fill in the dates and your text."
      - "Tick Contacts only, unless you fancy telling every spammer that your house is empty."
      - "It answers each person once in four days, so don't worry if your second test gets nothing. It's the last item in General."
      - "In the app: Menu > Settings > your address > Away. It switches itself off on the end date."
    same: ["How do I turn on a vacation responder in Postwing?", "postwing OOO", "I'm on leave next week and Postwing should tell people who write.", "Setting up auto-reply on Postwing.", "Can Postwing answer automatically while I'm away?", "postwing automatic answer for holidays how", "Postwing absence message", "out of ofice postwing", "Where do I write my holiday notice in Postwing?", "Enable an I'm-away email in Postwing"]
    different: ["Filter out other people's out-of-office replies in Postwing", "Set a reply-to address in Postwing", "Set an out-of-office reply for a colleague in Postwing"]
  - title: "Transfer ownership of a Chirple group"
    answers:
      - "Members > their name > Make moderator, then the same menu again offers Hand over. They have to accept."
      - "The other person needs two-step sign-in on, or the option stays grey."
      - "Do it before leaving! Our club's founder just quit and we were stuck for months. It's in Manage > Roles."
      - "Only from a computer. There's a walk-through with pictures at example.com/handover."
    same: ["How do I give my Chirple group to someone else?", "chirple change group owner", "I'm stepping down and a friend should own our Chirple group.", "Handing a Chirple group over to another member.", "Can I make another admin the owner on Chirple?", "how pass my group to other person chirple", "Chirple reassign group ownership", "tranfer chirple group", "Appoint a new owner for the Chirple community I created", "Sign over a group on Chirple"]
    different: ["Transfer members of a Chirple group", "Find the owner of a Chirple group", "Claim ownership of an abandoned Chirple group"]
