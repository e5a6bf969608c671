<?xml version="1.0"?>
<!-- Warden, phase 2: gone to seed. Amber seeds wind out at the golden angle, as in a sunflower. Buds drift among
     them and open into blossoms of five petals. -->
<bulletml>
  <action label="top_seeds">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>1+2*$rank</times>
          <action>
            <fire>
              <direction type="sequence">137.508</direction><speed>1.1+0.2*$rank</speed><bulletRef label="seed"/>
            </fire>
          </action>
        </repeat>
        <wait>2.5-$rank</wait>
      </action>
    </repeat>
  </action>

  <action label="top_buds">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">180/(5+2*$rank)</direction><speed>2.4</speed><bulletRef label="bud"/></fire>
        <repeat>
          <times>4+2*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(5+2*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="bud"/>
            </fire>
          </action>
        </repeat>
        <wait>115-45*$rank</wait>
        <fire><direction type="aim">-22</direction><speed>1.5</speed><bulletRef label="orb"/></fire>
        <repeat>
          <times>2</times>
          <action>
            <fire>
              <direction type="sequence">22</direction><speed type="sequence">0</speed><bulletRef label="orb"/>
            </fire>
          </action>
        </repeat>
        <wait>115-45*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="bud" look="orb magenta 1.5" life="120">
    <action>
      <wait>35</wait>
      <changeSpeed><speed>0.3</speed><term>60</term></changeSpeed>
      <wait>65</wait>
      <fire><direction type="relative">10</direction><speed>0.25</speed><bulletRef label="petal"/></fire>
      <repeat>
        <times>5</times>
        <action>
          <actionRef label="petal"><param>52</param><param>0.4</param></actionRef>
          <fire>
            <direction type="sequence">20</direction><speed type="sequence">0</speed><bulletRef label="petal"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <!-- Half an oval, $1 degrees wide, whose tip is faster than its ends by $2. -->
  <action label="petal">
    <actionRef label="stitches"><param>$1*0.093</param><param>$2*0.513</param></actionRef>
    <actionRef label="stitches"><param>$1*0.179</param><param>$2*0.359</param></actionRef>
    <actionRef label="stitches"><param>$1*0.228</param><param>$2*0.129</param></actionRef>
    <actionRef label="stitches"><param>$1*0.228</param><param>$2*-0.129</param></actionRef>
    <actionRef label="stitches"><param>$1*0.179</param><param>$2*-0.359</param></actionRef>
    <actionRef label="stitches"><param>$1*0.093</param><param>$2*-0.513</param></actionRef>
  </action>

  <!-- A stretch of the outline, which turns by $1 degrees and gains $2 in speed. -->
  <action label="stitches">
    <repeat>
      <times>2+2*$rank</times>
      <action>
        <fire>
          <direction type="sequence">$1/(2+2*$rank)</direction>
          <speed type="sequence">$2/(2+2*$rank)</speed>
          <bulletRef label="petal"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="seed" look="rice amber 0.46" life="560"/>
  <bullet label="petal" look="pellet magenta 0.48" life="230"/>
  <bullet label="orb" look="orb violet 1.35" life="420"/>
</bulletml>
